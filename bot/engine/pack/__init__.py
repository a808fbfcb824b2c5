"""The pack: what members carry, and using and spending it."""
