//! Sets of objects. An object is a number whose digits are its features' values.

use super::features::Feature;

/// Indices of a feature and of one of its values.
pub(super) type Test = (usize, usize);

/// One bit for each object.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Region(Vec<u64>);

impl Region {
    #[cfg(feature = "full")]
    pub fn and(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(ours, theirs)| ours & theirs).collect())
    }

    pub fn contains(&self, object: usize) -> bool {
        self.0[object / 64] >> (object % 64) & 1 == 1
    }

    #[cfg(feature = "full")]
    pub fn size(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// Every object that the features allow.
#[derive(Debug)]
pub(super) struct Space {
    /// How many values each feature has.
    pub sizes: Vec<usize>,
    pub all: Region,
    by_value: Vec<Vec<Region>>,
}

impl Space {
    pub fn new(features: &[Feature]) -> Self {
        let sizes: Vec<usize> = features.iter().map(|feature| feature.values.len()).collect();
        let count: usize = sizes.iter().product();
        let empty = Region(vec![0; count.div_ceil(64)]);
        let by_value = sizes.iter().map(|&size| vec![empty.clone(); size]).collect();
        let mut space = Self { sizes, all: empty, by_value };
        for object in 0..count {
            let (word, bit) = (object / 64, 1 << (object % 64));
            space.all.0[word] |= bit;
            let mut digits = object;
            for regions in &mut space.by_value {
                let size = regions.len();
                regions[digits % size].0[word] |= bit;
                digits /= size;
            }
        }
        space
    }

    pub fn values_of(&self, mut object: usize) -> Vec<Test> {
        let digit = |(feature, size): (usize, &usize)| {
            let value = object % size;
            object /= size;
            (feature, value)
        };
        self.sizes.iter().enumerate().map(digit).collect()
    }

    /// The objects that pass every test of some clause.
    pub fn covered(&self, clauses: &[Vec<Test>]) -> Region {
        let mut covered = vec![0; self.all.0.len()];
        for clause in clauses {
            let mut passing = self.all.0.clone();
            for &(feature, value) in clause {
                for (word, passes) in passing.iter_mut().zip(&self.by_value[feature][value].0) {
                    *word &= passes;
                }
            }
            covered.iter_mut().zip(passing).for_each(|(word, passes)| *word |= passes);
        }
        Region(covered)
    }
}

/// Objects that no boundary so far tells apart: a region's words that are not 0, by their index.
#[derive(Clone, Debug)]
pub(super) struct Cell(Vec<(usize, u64)>);

impl Cell {
    pub fn all(space: &Space) -> Self {
        Self(space.all.0.iter().copied().enumerate().collect())
    }

    pub fn size(&self) -> u32 {
        self.0.iter().map(|(_, word)| word.count_ones()).sum()
    }

    /// The object of this rank, from 0, in ascending order.
    pub fn object(&self, mut rank: u32) -> usize {
        for &(at, mut word) in &self.0 {
            if rank < word.count_ones() {
                (0..rank).for_each(|_| word &= word - 1);
                return at * 64 + word.trailing_zeros() as usize;
            }
            rank -= word.count_ones();
        }
        unreachable!("the rank is below the cell's size")
    }

    /// Removes the objects that lie in the region, and returns them.
    pub fn split_off(&mut self, region: &Region) -> Self {
        let mut inner = Vec::new();
        self.0.retain_mut(|(at, word)| {
            let inside = *word & region.0[*at];
            if inside != 0 {
                inner.push((*at, inside));
            }
            *word ^= inside;
            *word != 0
        });
        Self(inner)
    }
}

/// Where a cell lies to a region.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Outside,
    Inside,
    /// Its objects inside the region would become the cell `inner`.
    Both {
        inner: u16,
    },
}

/// How a region would split cells. It looks only at those that it is asked about, and only once.
pub(super) struct Cut<'a> {
    cells: &'a [Cell],
    region: &'a Region,
    sides: Vec<Option<Side>>,
    /// The cells that lie on both sides, in the order of their inner parts' numbers.
    pub crossed: Vec<usize>,
}

impl<'a> Cut<'a> {
    pub fn new(cells: &'a [Cell], region: &'a Region) -> Self {
        Self { cells, region, sides: vec![None; cells.len()], crossed: Vec::new() }
    }

    /// There are never more cells than objects, whose limit fits 16 bits.
    pub fn side(&mut self, cell: u16) -> Side {
        match self.sides.as_slice()[usize::from(cell)] {
            Some(side) => side,
            None => self.find_side(cell.into()),
        }
    }

    fn find_side(&mut self, cell: usize) -> Side {
        let (region, mut inside, mut outside) = (self.region.0.as_slice(), 0, 0);
        let mut side = Side::Outside;
        for &(at, word) in self.cells[cell].0.as_slice() {
            inside |= word & region[at];
            outside |= word & !region[at];
            if inside != 0 && outside != 0 {
                side = Side::Both { inner: (self.cells.len() + self.crossed.len()) as u16 };
                self.crossed.push(cell);
                break;
            }
        }
        *self.sides[cell].insert(if outside == 0 { Side::Inside } else { side })
    }
}
