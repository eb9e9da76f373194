"""Pictures of a workspace. Views draw and hit-test, and change nothing."""
