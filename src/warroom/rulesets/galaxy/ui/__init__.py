"""What Galaxy shows: its pages, forms, spreadsheets and printouts."""
