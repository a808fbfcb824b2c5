"""Effects: damage, healing, saving throws and conditions, whatever brings them about."""
