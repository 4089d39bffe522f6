"""What the pages, forms and printouts of Hex Conquest show. All of it is made from a view."""
