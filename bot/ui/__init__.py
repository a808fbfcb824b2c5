"""What every feature's cards share: markup, pages, lists, forms, buttons and their ids."""
