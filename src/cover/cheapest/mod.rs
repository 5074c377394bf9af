//! The cheapest covers, by branch and bound.
