//! Other tools' deck files and ban lists.
