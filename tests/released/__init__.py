"""What each release promised, and files that it saved. Each has a folder, which never changes.

To add a release, run this at its tag, and keep any new kind of file beside the result:

    PYTHONPATH=tests python -m released
"""
