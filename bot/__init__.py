"""The card game War: rules, the async core, stores and views."""
