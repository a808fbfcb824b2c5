"""The pack: what members carry."""
