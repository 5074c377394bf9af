//! The linked nodes, and the arena that holds them.
//!
//! ```text
//!   headers    a     b     c        Each item has a circular list, by `up` and `down`, through
//!              |     |     |        its header and its live options. An option's nodes are
//!   option 0   3 --- 4     |        adjacent in memory, and form a ring by `right`. A link is an
//!              |     |     |        index into the one slice: the headers, by item number, and
//!   option 1   5 ----|---- 6        then the matrix's entries.
//! ```

use std::fmt;

use self_cell::self_cell;
use typed_arena::Arena;

use crate::cover::matrix::Matrix;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub(super) up: u32,
    pub(super) down: u32,
    /// The next node of the same option. A header points to itself.
    pub(super) right: u32,
    /// The item whose list this is in, which is also the index of that list's header.
    pub(super) item: u32,
}

type Slice<'arena> = &'arena mut [Node];

self_cell!(
    /// An arena together with the nodes in it, so that no other type needs its lifetime.
    pub(super) struct Nodes {
        owner: Arena<Node>,
        #[covariant]
        dependent: Slice,
    }
);

impl Nodes {
    /// Links every option of the matrix into its items' lists, in order.
    pub(super) fn linked(matrix: &Matrix) -> Self {
        let headers = matrix.items().len();
        let total = headers + matrix.entries().len();
        Self::new(Arena::with_capacity(total), |arena| {
            let alone = |node| Node { up: node, down: node, right: node, item: node };
            let nodes = arena.alloc_extend((0..total as u32).map(alone));
            let mut node = headers as u32;
            for option in matrix.options() {
                let (first, end) = (node, node + option.len() as u32);
                for entry in option {
                    let (item, up) = (entry.item, nodes[entry.item as usize].up);
                    let right = if node + 1 == end { first } else { node + 1 };
                    nodes[node as usize] = Node { up, down: item, right, item };
                    relink(nodes, node);
                    node += 1;
                }
            }
            nodes
        })
    }

    #[inline]
    pub(super) fn get(&self) -> &[Node] {
        self.borrow_dependent()
    }

    #[inline]
    pub(super) fn get_mut(&mut self) -> &mut [Node] {
        self.with_dependent_mut(|_, nodes| &mut **nodes)
    }
}

impl fmt::Debug for Nodes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} nodes", self.get().len())
    }
}

/// How to get from a node to the others of its option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rings {
    /// By `right`, where each load waits for the one before.
    Linked,
    /// By arithmetic: each option is four nodes from a multiple of four, as in a classic Sudoku.
    Quads,
}

impl Rings {
    pub(super) fn of(matrix: &Matrix) -> Self {
        let are_quads = matrix.items().len().is_multiple_of(4)
            && matrix.options().all(|option| option.len() == 4);
        if are_quads { Self::Quads } else { Self::Linked }
    }

    /// Visits the other nodes of `member`'s option, in the order of `right`.
    #[inline(always)]
    pub(super) fn for_each_other(
        self,
        nodes: &mut [Node],
        member: u32,
        mut visit: impl FnMut(&mut [Node], u32),
    ) {
        if self == Self::Quads {
            for step in 1..4 {
                visit(nodes, (member & !3) | ((member + step) & 3));
            }
            return;
        }
        let mut index = nodes[member as usize].right;
        while index != member {
            let right = nodes[index as usize].right;
            visit(nodes, index);
            index = right;
        }
    }
}

/// Takes a node out of its item's list, and returns it. It keeps its own links, for the way back.
#[inline(always)]
pub(super) fn unlink(nodes: &mut [Node], index: u32) -> Node {
    let node = nodes[index as usize];
    nodes[node.up as usize].down = node.down;
    nodes[node.down as usize].up = node.up;
    node
}

/// Undoes [`unlink`], once every later one in the same list has been undone.
#[inline(always)]
pub(super) fn relink(nodes: &mut [Node], index: u32) -> Node {
    let node = nodes[index as usize];
    nodes[node.up as usize].down = index;
    nodes[node.down as usize].up = index;
    node
}
