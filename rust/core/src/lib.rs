//! Every decision of Zombie Optimize.
