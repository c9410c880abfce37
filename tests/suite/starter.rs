//! The `starter` game, the tutorial, and completion in editors.
