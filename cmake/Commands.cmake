# The executables.
