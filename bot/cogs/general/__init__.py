"""What belongs to no game feature: table options, help, privacy and housekeeping."""
