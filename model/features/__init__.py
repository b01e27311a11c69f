"""What is measured of each reference."""
