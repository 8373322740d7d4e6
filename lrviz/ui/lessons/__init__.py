"""Working with a lesson in the window: stepping through it, editing it, saving it and recovering it."""
