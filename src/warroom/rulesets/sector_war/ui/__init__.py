"""What the pages, forms and printouts of Sector War show. All of it is made from a view."""
