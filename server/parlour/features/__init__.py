"""What Parlour does, a folder for each feature. assembly.py lists them."""
