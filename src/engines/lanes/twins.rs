//! Finding the lanes whose solutions come in pairs.
//!
//! Say every open cell has two options, and each digit is an option in an even number of the
//! open cells of each unit. Take a solution and switch every open cell to its other option. A
//! unit's missing digits were each chosen once, so each is now chosen an odd number of times,
//! and there are only as many cells as digits: it is a solution again. So the two options of a
//! cell have equally many solutions, and a count needs to search only one.

use super::bits::{column, parity};
use super::planes::{Planes, cell_at};
use crate::engines::vector::Vector;

/// The lanes in which each digit is an option in an even number of each unit's open cells.
#[inline(always)]
pub(super) fn evenly_spread<V: Vector>(planes: &Planes<V>) -> V {
    let mut odd = V::NONE;
    for digit in 0..9 {
        let mut columns = [[V::NONE; 3]; 3];
        for band in 0..3 {
            let mut rows = [V::NONE; 3];
            for stack in 0..3 {
                let mut options = [[V::NONE; 3]; 3];
                for row in 0..3 {
                    for col in 0..3 {
                        let cell = cell_at(band, stack, row, col);
                        options[row][col] = planes.options[cell][digit] & planes.open[cell];
                    }
                }
                let mut in_box = V::NONE;
                for line in 0..3 {
                    rows[line] = rows[line] ^ parity(options[line]);
                    columns[stack][line] = columns[stack][line] ^ parity(column(&options, line));
                    in_box = in_box ^ parity(options[line]);
                }
                odd = odd | in_box;
            }
            odd = odd | rows[0] | rows[1] | rows[2];
        }
        for stack in 0..3 {
            odd = odd | columns[stack][0] | columns[stack][1] | columns[stack][2];
        }
    }
    !odd
}
