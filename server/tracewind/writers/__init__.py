"""Write: from a Schema to a Page, and from a Page to text."""
