//! A shape's rules as text.

use super::{Cell, Condition, Constraint, ConstraintError, Shape, ShapeError, Variant};

/// What parts one rule from the next.
const ENDS: [char; 2] = [';', '\n'];

impl Shape {
    /// The same shape with more rules, written with `;` or a line end between them.
    ///
    /// | rule | example |
    /// |---|---|
    /// | a [`Variant`]'s name | `antiknight` |
    /// | a [`Condition`]'s name, its numbers and its cells | `cage 12 A1 A2`, `odd R5C5` |
    /// | other boxes, or a label for each cell's region | `box 3 2`, `regions AAABABBBCCDDCCDD` |
    pub fn with_rules(self, rules: &str) -> Result<Self, ShapeError> {
        let (mut shape, mut constraints) = (self, Vec::new());
        for rule in rules.split(ENDS) {
            let words: Vec<&str> = rule.split_whitespace().collect();
            let Some((name, words)) = words.split_first() else { continue };
            let name = name.to_ascii_lowercase();
            let numbers: Vec<u32> = words.iter().map_while(|word| word.parse().ok()).collect();
            match (name.as_str(), Variant::from_name(&name), words, &numbers[..]) {
                (_, Some(variant), [], _) => shape = shape.and_variant(variant)?,
                ("box", _, [_, _], &[height, width]) => {
                    shape =
                        shape.with_layout_of(Self::with_boxes(height as usize, width as usize)?)?;
                }
                ("regions", ..) => {
                    shape = shape.with_layout_of(Self::jigsaw(words.concat().as_bytes())?)?;
                }
                _ => {
                    let condition = Condition::from_words(&name, &numbers)?;
                    let cells = words[numbers.len()..].iter().map(|&word| {
                        let unknown = || ConstraintError::Unknown(word.chars().take(40).collect());
                        Cell::from_name(word).ok_or_else(unknown)
                    });
                    constraints
                        .push(Constraint::new(condition, cells.collect::<Result<Vec<_>, _>>()?));
                }
            }
        }
        shape.with_constraints(constraints)
    }

    /// The rules, as [`with_rules`](Self::with_rules) reads them. They are empty for a classic grid
    /// with the usual boxes.
    pub fn rules(&self) -> String {
        let usual = Self::with_size(self.size()).ok().and_then(|usual| usual.boxes());
        let label = |cell| char::from(b'A' + self.region_of(cell) as u8);
        let layout = match self.boxes() {
            None => Some(format!("regions {}", (0..self.cells()).map(label).collect::<String>())),
            boxes if boxes == usual => None,
            Some((height, width)) => Some(format!("box {height} {width}")),
        };
        let variants = self.variants().filter(|&variant| variant != Variant::Jigsaw);
        let rules = (layout.into_iter())
            .chain(variants.map(|variant| variant.name().to_owned()))
            .chain(self.constraints().iter().map(Constraint::to_string));
        rules.collect::<Vec<_>>().join("; ")
    }

    /// Whether a text begins as written rules do, and not as prose about them.
    pub(crate) fn are_rules(text: &str) -> bool {
        let rule = text.split(ENDS).next().unwrap_or_default().to_ascii_lowercase();
        let has_digit = |word: &&str| word.contains(|c: char| c.is_ascii_digit());
        match rule.split_whitespace().collect::<Vec<_>>()[..] {
            [] => text.trim().is_empty(),
            [name] => Variant::from_name(name).is_some(),
            ["regions", _] => true,
            [name, ref rest @ ..] => {
                (name == "box" || name.parse::<Condition>().is_ok()) && rest.iter().all(has_digit)
            }
        }
    }
}
