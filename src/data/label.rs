//! Which column is the label, and which of its classes is the positive one.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::classes::{ClassCount, ClassName, Classes, Meaning};
use super::limits::MAX_CATEGORIES;
use super::table::{Column, Table};
use super::wording::{count, list, quote};
use crate::error::{ErrorCode, Result};

/// What a model predicts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Target {
    pub column: String,
    pub positive: String,
    /// Null stands for every other class.
    #[tsify(type = "string | null")]
    pub negative: Option<String>,
}

/// A label column, as a page shows it before training.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct LabelSummary {
    pub column: String,
    /// Cut short at the limit on categories.
    pub classes: Vec<ClassCount>,
    pub missing: usize,
    /// Null when training would refuse, and `reason` then says why.
    #[tsify(type = "string | null")]
    pub positive: Option<String>,
    #[tsify(type = "string | null")]
    pub reason: Option<String>,
}

impl Target {
    /// The label is the column named, else the previous model's, else the last. The positive
    /// class is the one named, else the previous model's, else 1, yes or true, else the rarer.
    pub fn resolve(
        table: &Table,
        label: Option<&str>,
        positive: Option<&ClassName>,
        previous: Option<&Target>,
    ) -> Result<Target> {
        let column = label_column(table, label.or(previous.map(|target| &*target.column)))?;
        Target::among(&Classes::of(column), &column.name, positive, previous)
    }

    /// Like `resolve`, for rows that are scored and not trained on: one class alone will do,
    /// if it is clear whether that one is positive, and the rarer class is never assumed to be.
    pub fn for_scoring(
        table: &Table,
        label: Option<&str>,
        positive: Option<&ClassName>,
    ) -> Result<Target> {
        let column = label_column(table, label)?;
        let classes = Classes::of(column);
        let is_yes_or_no = classes.find("1").or(classes.find("0")).is_some();
        if positive.is_none() && classes.iter().len() == 2 && says_yes(&classes).is_none() {
            // The rarer class of these rows need not be the rarer of those that trained a model.
            let problem = format!(
                "say which of {} it is, or pass the model whose predictions these labels will score.",
                classes.listed()
            );
            return Err(ErrorCode::InvalidLabel.at("positive", problem));
        }
        if classes.iter().len() > 1 || (positive.is_none() && !is_yes_or_no) {
            return Target::among(&classes, &column.name, positive, None);
        }
        let positive = positive.map_or("1", |name| &name.0).to_owned();
        Ok(Target { column: column.name.clone(), positive, negative: None })
    }

    /// Whether each row is positive, or `None` where its label is missing.
    pub fn truth(&self, table: &Table) -> Result<Vec<Option<bool>>> {
        let (levels, codes) = table.column(&self.column)?.values.as_text();
        let sides: Vec<Option<bool>> = levels.iter().map(self.side_of()).collect();
        let truth_in = |(row, &code): (usize, &u32)| match sides.get(code as usize) {
            Some(None) => Err(ErrorCode::InvalidLabel.because(format!(
                "Row {} of column {} is {}, but the classes are {}. Spell the labels alike.",
                row + 1,
                quote(&self.column),
                quote(&levels[code as usize]),
                self.listed()
            ))),
            side => Ok(side.copied().flatten()),
        };
        codes.iter().enumerate().map(truth_in).collect()
    }

    /// The rows that have a label, and the truth of each.
    pub fn labelled(&self, table: &Table) -> Result<(Vec<u32>, Vec<bool>)> {
        Ok((0..).zip(self.truth(table)?).filter_map(|(row, y)| Some((row, y?))).unzip())
    }

    /// 1 for each positive row and 0 for each other. A missing label is an error.
    pub fn labels(&self, table: &Table) -> Result<Vec<u8>> {
        let truth = self.truth(table)?;
        let Some(row) = truth.iter().position(Option::is_none) else {
            return Ok(truth.into_iter().flatten().map(u8::from).collect());
        };
        Err(ErrorCode::InvalidLabel.because(format!(
            "Column {} has no label in {}, first in row {}. Fill them in, or leave those rows \
             out with dropUnlabelled.",
            quote(&self.column),
            count(truth.iter().filter(|label| label.is_none()).count(), "row"),
            row + 1
        )))
    }

    /// Whether `other` has the same positive class, and not this one's negative class.
    pub fn agrees_with(&self, other: &Target) -> Result<bool> {
        match self.side_of()(&other.positive) {
            Some(true) => Ok(true),
            Some(false) if self.negative.is_some() => Ok(false),
            _ => Err(ErrorCode::InvalidLabel.because(format!(
                "its classes are {}, so it says nothing of {}.",
                self.listed(),
                quote(&other.positive)
            ))),
        }
    }

    fn among(
        classes: &Classes,
        column: &str,
        named: Option<&ClassName>,
        previous: Option<&Target>,
    ) -> Result<Target> {
        let (name, listed) = (quote(column), classes.listed());
        if let Some(previous) = previous.filter(|previous| !previous.covers(classes)) {
            return Err(ErrorCode::InvalidLabel.because(format!(
                "Column {name} has the classes {listed}, but the previous model's are {}. Spell \
                 the labels alike in both files.",
                previous.listed()
            )));
        }
        let class_count = classes.iter().len();
        if class_count < 2 {
            let found = if class_count == 0 { "no labels" } else { &format!("only {listed}") };
            return Err(ErrorCode::OneClass
                .because(format!("Column {name} holds {found}, and a label needs two classes.")));
        }
        let wanted = named.map(|name| &name.0).or(previous.map(|target| &target.positive));
        let positive = match wanted {
            Some(wanted) => classes.find(wanted).ok_or_else(|| {
                let problem =
                    format!("column {name} has no class {}, only {listed}.", quote(wanted));
                ErrorCode::InvalidLabel.at("positive", problem)
            })?,
            None => usual_positive(classes).ok_or_else(|| {
                ErrorCode::InvalidLabel.because(format!(
                    "Column {name} has {class_count} classes: {listed}. Name the positive one, \
                     or choose another column as the label."
                ))
            })?,
        };
        // A model of one class against the rest stays so, even on rows that show only two.
        let is_pair = class_count == 2 && previous.is_none_or(|target| target.negative.is_some());
        let negative = classes.iter().find(|&class| is_pair && class != positive);
        Ok(Target {
            column: column.to_owned(),
            positive: positive.name.clone(),
            negative: negative.map(|class| class.name.clone()),
        })
    }

    /// Tells whether a spelling is positive, or `None` if it is neither class.
    fn side_of(&self) -> impl Fn(&String) -> Option<bool> {
        let positive = Meaning::of(&self.positive);
        let negative = self.negative.as_deref().map(Meaning::of);
        move |spelling| match Meaning::of(spelling) {
            meaning if meaning == positive => Some(true),
            meaning => negative.as_ref().is_none_or(|other| *other == meaning).then_some(false),
        }
    }

    fn covers(&self, classes: &Classes) -> bool {
        match self.negative {
            Some(_) => classes
                .iter()
                .map(|class| &class.name)
                .map(self.side_of())
                .all(|side| side.is_some()),
            None => classes.find(&self.positive).is_some(),
        }
    }

    fn listed(&self) -> String {
        match &self.negative {
            Some(negative) => list([&**negative, &self.positive]),
            None => format!("{} and the rest", quote(&self.positive)),
        }
    }
}

impl LabelSummary {
    pub fn of(table: &Table, label: Option<&str>, positive: Option<&ClassName>) -> Result<Self> {
        let column = label_column(table, label)?;
        let classes = Classes::of(column);
        let target = Target::among(&classes, &column.name, positive, None);
        Ok(LabelSummary {
            column: column.name.clone(),
            classes: classes.iter().take(MAX_CATEGORIES).cloned().collect(),
            missing: column.values.missing_count(),
            reason: target.as_ref().err().map(ToString::to_string),
            positive: target.ok().map(|target| target.positive),
        })
    }
}

pub fn label_column<'a>(table: &'a Table, label: Option<&str>) -> Result<&'a Column> {
    let empty = || ErrorCode::InvalidTable.because("The table has no columns.");
    label.map_or_else(|| table.columns.last().ok_or_else(empty), |name| table.column(name))
}

/// Of exactly two classes, the one that says yes, else the rarer.
fn usual_positive(classes: &Classes) -> Option<&ClassCount> {
    if classes.iter().len() != 2 {
        return None;
    }
    says_yes(classes).or(classes.iter().min_by_key(|class| class.count))
}

/// "T" means true only beside "F".
fn says_yes(classes: &Classes) -> Option<&ClassCount> {
    classes.find("1").or(classes.find("f").and(classes.find("t")))
}
