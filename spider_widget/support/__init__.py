"""What is not about Spider: files, threads, missing extras, and checks of arguments."""
