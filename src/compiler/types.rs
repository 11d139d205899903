//! Cg's types. A value of any of them is a flat list of scalars, with matrices laid out by rows.

use std::rc::Rc;

use super::ir::Scalar;
use super::syntax::ast::Qualifiers;
use super::syntax::token::Token;

/// `fixed` and `half` are 32-bit floats, as on every desktop GPU.
pub const SCALARS: [(&str, Scalar); 11] = [
    ("float", Scalar::Float),
    ("half", Scalar::Float),
    ("fixed", Scalar::Float),
    ("int", Scalar::Int),
    ("uint", Scalar::Uint),
    ("bool", Scalar::Bool),
    ("double", Scalar::Float),
    ("min16float", Scalar::Float),
    ("min10float", Scalar::Float),
    ("min16int", Scalar::Int),
    ("min16uint", Scalar::Uint),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A scalar is a vector of one.
    Vector(usize),
    Matrix {
        rows: usize,
        columns: usize,
    },
}

impl Shape {
    pub const SCALAR: Self = Self::Vector(1);

    pub fn len(self) -> usize {
        match self {
            Self::Vector(len) => len,
            Self::Matrix { rows, columns } => rows * columns,
        }
    }

    /// The shape in which two operands meet: a scalar spreads, and the larger is cut to the smaller.
    pub fn common(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::SCALAR, shape) | (shape, Self::SCALAR) => Some(shape),
            (Self::Vector(a), Self::Vector(b)) => Some(Self::Vector(a.min(b))),
            (Self::Matrix { rows, columns }, Self::Matrix { rows: other_rows, columns: other_columns }) => {
                Some(Self::Matrix { rows: rows.min(other_rows), columns: columns.min(other_columns) })
            }
            _ => (self.len() == other.len()).then_some(self),
        }
    }

    /// For each scalar of `target`, the scalar of this shape that it takes, if Cg allows the conversion.
    pub fn sources(self, target: Self) -> Option<Vec<usize>> {
        let places = 0..target.len();
        match (self, target) {
            (Self::SCALAR, _) | (_, Self::SCALAR) => Some(vec![0; target.len()]),
            (Self::Vector(from), Self::Vector(to)) => (to <= from).then(|| places.collect()),
            (Self::Matrix { rows: from_rows, columns: stride }, Self::Matrix { rows, columns }) => (rows <= from_rows
                && columns <= stride)
                .then(|| places.map(|at| at / columns * stride + at % columns).collect()),
            (Self::Matrix { rows: 1, .. } | Self::Matrix { columns: 1, .. }, Self::Vector(to)) => {
                (to <= self.len()).then(|| places.collect())
            }
            _ => (self.len() == target.len()).then(|| places.collect()),
        }
    }
}

#[derive(Clone, PartialEq)]
pub enum Type {
    Void,
    Numeric(Scalar, Shape),
    Array(Rc<Type>, usize),
    Struct(Rc<Struct>),
    /// A sampler's one scalar is a constant: the texture's index.
    Sampler2D,
    SamplerCube,
}

pub struct Struct {
    pub name: String,
    pub fields: Vec<Field>,
    /// How many scalars the struct holds.
    pub len: usize,
    /// See [`Type::depth`].
    pub depth: usize,
}

impl Struct {
    fn field_at(&self, scalar: usize) -> &Field {
        &self.fields[self.fields.partition_point(|field| field.start <= scalar) - 1]
    }
}

impl PartialEq for Struct {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

pub struct Field {
    pub name: Token,
    pub ty: Type,
    /// Where the field's scalars begin among the struct's.
    pub start: usize,
    pub semantic: Option<Token>,
    pub qualifiers: Qualifiers,
}

impl Type {
    pub fn scalar(scalar: Scalar) -> Self {
        Self::Numeric(scalar, Shape::SCALAR)
    }

    pub fn floats(len: usize) -> Self {
        Self::Numeric(Scalar::Float, Shape::Vector(len))
    }

    /// A type that the language itself has.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "void" => return Some(Self::Void),
            "sampler2D" | "sampler2D_half" | "sampler2D_float" | "sampler" | "sampler1D" => {
                return Some(Self::Sampler2D);
            }
            "samplerCUBE" | "samplerCUBE_half" | "samplerCUBE_float" => return Some(Self::SamplerCube),
            // Unity's compiler knows these four in any letter case.
            _ if name.eq_ignore_ascii_case("float") => return Some(Self::floats(1)),
            _ if name.eq_ignore_ascii_case("dword") => return Some(Self::scalar(Scalar::Uint)),
            _ if name.eq_ignore_ascii_case("vector") => return Self::named("float4"),
            _ if name.eq_ignore_ascii_case("matrix") => return Self::named("float4x4"),
            _ => {}
        }
        let (size, scalar) = SCALARS.iter().find_map(|&(prefix, scalar)| Some((name.strip_prefix(prefix)?, scalar)))?;
        let side = |digit: u8| usize::from(digit - b'0');
        let shape = match *size.as_bytes() {
            [] => Shape::SCALAR,
            [len @ b'1'..=b'4'] => Shape::Vector(side(len)),
            [rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
                Shape::Matrix { rows: side(rows), columns: side(columns) }
            }
            _ => return None,
        };
        Some(Self::Numeric(scalar, shape))
    }

    /// The scalar of `floatN` and its kin, which only our library may use.
    pub fn generic(name: &str) -> Option<Scalar> {
        let prefix = name.strip_suffix('N')?;
        SCALARS.iter().find(|&&(known, _)| known == prefix).map(|&(_, scalar)| scalar)
    }

    /// How many arrays and structs lie inside each other in this type.
    pub fn depth(&self) -> usize {
        match self {
            Self::Array(element, _) => 1 + element.depth(),
            Self::Struct(it) => it.depth,
            _ => 0,
        }
    }

    /// Whether both are structs, or both arrays, of the same scalars in the same order. One converts to the other.
    pub fn is_laid_out_as(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Array(..), Self::Array(..)) | (Self::Struct(_), Self::Struct(_)))
            && self.scalars().eq(other.scalars())
    }

    /// The way from a value to the field that holds one of its scalars, such as `.inner.uv`. Empty unless it is a
    /// struct.
    pub fn field_path(&self, index: usize) -> String {
        let Self::Struct(it) = self else { return String::new() };
        let field = it.field_at(index);
        format!(".{}{}", field.name.text, field.ty.field_path(index - field.start))
    }

    pub fn is_sampler(&self) -> bool {
        matches!(self, Self::Sampler2D | Self::SamplerCube)
    }

    /// How many scalars a value has.
    pub fn len(&self) -> usize {
        match self {
            Self::Void => 0,
            Self::Numeric(_, shape) => shape.len(),
            Self::Array(element, count) => element.len() * count,
            Self::Struct(it) => it.len,
            Self::Sampler2D | Self::SamplerCube => 1,
        }
    }

    pub fn scalars(&self) -> impl Iterator<Item = Scalar> {
        (0..self.len()).map(|index| self.scalar_at(index))
    }

    pub fn scalar_at(&self, index: usize) -> Scalar {
        match self {
            Self::Numeric(scalar, _) => *scalar,
            Self::Array(element, _) => element.scalar_at(index % element.len()),
            Self::Struct(it) => {
                let field = it.field_at(index);
                field.ty.scalar_at(index - field.start)
            }
            Self::Void | Self::Sampler2D | Self::SamplerCube => Scalar::Uint,
        }
    }

    /// What tells one scalar from the others in a name: `_y`, `_uv_x`, `_3`.
    pub fn suffix(&self, index: usize) -> String {
        match self {
            Self::Numeric(_, Shape::Vector(2..)) => format!("_{}", &"xyzw"[index..=index]),
            Self::Numeric(_, Shape::Matrix { columns, .. }) => format!("_m{}{}", index / columns, index % columns),
            Self::Array(element, _) => format!("_{}{}", index / element.len(), element.suffix(index % element.len())),
            Self::Struct(it) => {
                let field = it.field_at(index);
                format!("_{}{}", field.name.text, field.ty.suffix(index - field.start))
            }
            _ => String::new(),
        }
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Void => write!(f, "void"),
            Self::Numeric(scalar, shape) => {
                f.write_str(["bool", "int", "uint", "float"][*scalar as usize])?;
                match shape {
                    Shape::Vector(1) => Ok(()),
                    Shape::Vector(len) => write!(f, "{len}"),
                    Shape::Matrix { rows, columns } => write!(f, "{rows}x{columns}"),
                }
            }
            Self::Array(element, count) => write!(f, "{element}[{count}]"),
            Self::Struct(it) => f.write_str(&it.name),
            Self::Sampler2D => write!(f, "sampler2D"),
            Self::SamplerCube => write!(f, "samplerCUBE"),
        }
    }
}
