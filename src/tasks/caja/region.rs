//! Sets of objects. An object is a number whose digits are its features' values.

use super::features::Feature;

/// Indices of a feature and of one of its values.
pub(super) type Test = (usize, usize);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Region(Vec<u64>);

impl Region {
    fn combine(&self, other: &Self, rule: fn(u64, u64) -> u64) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(&ours, &theirs)| rule(ours, theirs)).collect())
    }

    pub fn and(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours & theirs)
    }

    pub fn or(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours | theirs)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| ours & !theirs == 0)
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(ours, theirs)| ours & theirs != 0)
    }

    pub fn contains(&self, object: usize) -> bool {
        self.0[object / 64] >> (object % 64) & 1 == 1
    }

    #[cfg(feature = "full")]
    pub fn size(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn objects(&self) -> Vec<usize> {
        (0..self.0.len() * 64).filter(|&object| self.contains(object)).collect()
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
            for (feature, value) in space.values_of(object) {
                space.by_value[feature][value].0[word] |= bit;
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

    /// The objects that pass every test.
    pub fn passing<'a>(&self, tests: impl IntoIterator<Item = &'a Test>) -> Region {
        tests.into_iter().fold(self.all.clone(), |region, &(feature, value)| {
            region.and(&self.by_value[feature][value])
        })
    }

    /// The objects that pass any clause.
    pub fn covered<'a>(&self, clauses: impl IntoIterator<Item = &'a Vec<Test>>) -> Region {
        let none = Region(vec![0; self.all.0.len()]);
        clauses.into_iter().fold(none, |region, clause| region.or(&self.passing(clause)))
    }
}
