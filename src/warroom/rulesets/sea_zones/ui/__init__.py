"""What Sea Zones adds to the pages, spreadsheets and printouts."""
