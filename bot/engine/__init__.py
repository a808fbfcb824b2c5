"""The fight as a pure function: state, command and dice in; new state and events out."""
