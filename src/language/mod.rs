//! The language of everything that people read: English or Simplified Chinese.
//!
//! Each sentence is written in English where it is used, inside [`tr!`], [`trn!`] or [`msg!`], and
//! `zh_CN.po` translates it. A sentence has named arguments, is never built from fragments, and is
//! never inspected afterwards. What programs read, such as results and JSON keys, is not translated.

mod catalogue;
mod choice;
mod layout;
mod markdown;
mod sentence;
#[cfg(all(test, feature = "terminal"))]
mod tests;

pub(crate) use catalogue::{translate, translations_for};
pub(crate) use choice::InEachLanguage;
pub use choice::Language;
pub(crate) use layout::{padded, wrapped};
pub(crate) use markdown::plain_text;
#[cfg(feature = "terminal")]
pub(crate) use markdown::{Block, blocks};
pub(crate) use sentence::{Prose, fill, fill_counted, msg, tr, trn};
