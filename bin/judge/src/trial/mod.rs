//! A problem's file, built and put to the test: on a stored [`case`], in a [`stress`] test, or on a
//! [`batch`] of inputs. What goes wrong is a [`failure::Failure`].

pub mod batch;
pub mod case;
pub mod checker;
pub mod driver;
pub mod failure;
mod generator;
pub mod overflow;
pub mod solution;
pub mod stress;
