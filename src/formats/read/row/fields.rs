//! Splitting a record into its fields, whatever its kind.

use std::borrow::Cow;

#[cfg(feature = "xml")]
use quick_xml::{XmlVersion, events::attributes::Attributes};

use super::roles::{Field, Roles};
use crate::formats::read::classify::{line, value as classify};
use crate::formats::read::fault::Cause;
use crate::formats::read::frame::{RecordKind, Table};
use crate::formats::read::notation::value::{Node, Sort};
use crate::formats::read::notation::{Look, Spelling};
use crate::formats::read::source::{Cursor, to_ascii};

/// How a file is written. Nothing in it changes after the first good record.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dialect {
    pub(crate) spelling: Spelling,
    /// The kind of the first good record.
    pub(crate) kind: RecordKind,
    /// What opens a file of that kind.
    pub(crate) header: Vec<u8>,
    pub(crate) table: Option<(Table, Roles)>,
    /// Whether the lines of a list have a solution beside the puzzle.
    pub(crate) is_paired: bool,
}

/// A record's text, and what it takes to find its fields.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) kind: RecordKind,
    pub(crate) dialect: &'a Dialect,
}

impl<'a> Row<'a> {
    /// The text without its line end.
    #[inline]
    pub(crate) fn line(self) -> &'a [u8] {
        let mut line = self.text;
        while let [rest @ .., b'\n' | b'\r' | b'\x1a'] = line {
            line = rest;
        }
        line
    }

    #[inline]
    pub(crate) fn table(self) -> Option<&'a (Table, Roles)> {
        self.dialect.table.as_ref().filter(|_| self.kind == RecordKind::Row)
    }

    pub(crate) fn fields(self) -> Vec<Field<'a>> {
        match self.kind {
            RecordKind::Verdict | RecordKind::Grid { .. } => Vec::new(),
            RecordKind::Line => {
                let words: Vec<Cow<str>> = match to_ascii(self.line()) {
                    Cow::Borrowed(text) => line::fields(text).into_iter().map(Cow::from).collect(),
                    text => {
                        line::fields(&text).into_iter().map(|it| it.to_owned().into()).collect()
                    }
                };
                words.into_iter().map(|word| Field::new("", &[], word)).collect()
            }
            RecordKind::Row => self.table().map_or_else(Vec::new, |(table, _)| {
                let mut fields = table.fields(self.line());
                fields.resize(fields.len().max(table.names.len()), Default::default());
                let names = table.names.iter().map(String::as_str).chain(std::iter::repeat(""));
                names.zip(fields).map(|(name, (raw, text))| Field::new(name, raw, text)).collect()
            }),
            RecordKind::Value | RecordKind::Item => {
                Node::parse(&mut Cursor::over(self.text), 0, &[])
                    .map_or_else(|_| Vec::new(), |value| self.members(&value))
            }
            #[cfg(not(feature = "xml"))]
            RecordKind::Element => Vec::new(),
            #[cfg(feature = "xml")]
            RecordKind::Element => {
                let tag = crate::text::decode(self.text);
                let inner = tag.trim_end().trim_end_matches(['/', '>']);
                let attributes = Attributes::new(inner, "<game".len()).map_while(Result::ok);
                Vec::from_iter(attributes.map(|own| {
                    let text = own.normalized_value(XmlVersion::Implicit1_0);
                    let text = text.unwrap_or(own.value.clone()).into_owned();
                    Field::new(own.key.into_inner().to_owned(), &[], text.into())
                }))
            }
        }
    }

    /// The fields of a record that has been parsed. One that is just a grid is its only field.
    pub(crate) fn members(self, value: &Node<'a>) -> Vec<Field<'a>> {
        let spelling = &self.dialect.spelling;
        let field = |item: &Node<'a>| Field {
            name: item.key.clone(),
            raw: item.raw,
            text: item.text(),
            cells: classify::cells(item, spelling),
            is_literal: item.sort != Sort::String,
        };
        if value.is_scalar() || classify::is_grid(value, spelling) {
            return vec![Field { name: "".into(), ..field(value) }];
        }
        let mut fields = Vec::from_iter(value.items.iter().map(field));
        if fields.iter().any(|field| field.cells.is_empty() && field.raw.len() > 16)
            && let Some((index, cells)) = classify::buried_puzzle(value, spelling)
        {
            fields[index] = Field { raw: &[], cells, ..fields[index].clone() };
        }
        fields
    }

    /// The roles of this record's fields, and their looks if it took those to find them.
    pub(crate) fn roles(self, fields: &[Field]) -> Result<(Roles, Vec<Look>), Cause> {
        let Dialect { spelling, is_paired, .. } = self.dialect;
        let at = |puzzle| (Roles { puzzle, ..Roles::default() }, Vec::new());
        match (self.table(), self.kind, fields) {
            (Some(&(_, roles)), ..) => Ok((roles, Vec::new())),
            (_, RecordKind::Element, _) => {
                fields.iter().position(|field| field.name == "data").map(at).ok_or(Cause::Missing)
            }
            (.., [only]) if only.name.is_empty() => Ok(at(0)),
            (_, kind, _) => Roles::assign(fields, spelling, *is_paired && kind == RecordKind::Line),
        }
    }
}
