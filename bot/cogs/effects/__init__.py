"""Effects: damage, healing, saving throws and conditions."""
