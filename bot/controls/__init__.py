"""What buttons, menus, forms and autocomplete do."""
