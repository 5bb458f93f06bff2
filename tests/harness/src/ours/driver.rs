//! The drivers that call the inside of Isaac's file.

use anyhow::Result;
use judge::build::Compiler;
use judge::problem::Problem;
use judge::trial::batch;
use judge::trial::driver::{Driver, Module};
use std::sync::OnceLock;

pub const SEARCH: Module = ("search", include_str!("drivers/search.rs"));
pub const SLICE: Module = ("slice", include_str!("drivers/slice.rs"));
const DIGEST: Module = ("digest", models::DIGEST_SOURCE);

fn compiler(isaac: &Problem) -> Result<Compiler> {
    Compiler::new(isaac.settings()?.without_lto())
}

pub fn by_itself(driver: Module, compiler: &Compiler, source: &str) -> Result<Driver> {
    Ok(Driver::build(compiler, source, &[driver], &[DIGEST])?.remove(0))
}

/// One build serves all three tests, which saves a third of the wait after an edit. If the file lacks
/// what one of them calls, there is none, and each has a build of its own.
pub fn shared((name, _): Module, isaac: &Problem) -> Option<Driver> {
    static ALL: OnceLock<Result<Vec<Driver>>> = OnceLock::new();
    let all = ALL.get_or_init(|| {
        let compiler = compiler(isaac)?;
        Driver::build(
            &compiler,
            &isaac.source()?,
            &[batch::OUTPUTS, SEARCH, SLICE],
            &[DIGEST],
        )
    });
    all.iter()
        .flatten()
        .find(|driver| driver.name == name)
        .cloned()
}

pub fn for_a_test(driver: Module, isaac: &Problem) -> Result<Driver> {
    match shared(driver, isaac) {
        Some(driver) => Ok(driver),
        None => by_itself(driver, &compiler(isaac)?, &isaac.source()?),
    }
}
