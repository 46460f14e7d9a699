; Invalid on purpose. Linked to a kernel, it ends TVM's build at LLVM's verifier.
define i32 @capdb_stop() {
  %capdb_stop = add i32 %capdb_stop, 1
  ret i32 0
}
