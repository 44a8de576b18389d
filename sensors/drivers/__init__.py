"""The code that touches a device. It runs only in a child process, where a hang or a crash costs a reconnect.

A driver is a generator. It yields a frame, or None after a short wait for one, or in words what is wrong for now.
It raises an AffectStageError when it has to be opened anew.
"""
