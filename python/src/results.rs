//! Tables as lists of dictionaries.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use yomi_sim::{Cell, Findings, SetFormat, Table};

use crate::errors::{bad_input, raised};

#[pyclass(frozen, module = "yomi_sim._native")]
pub(crate) struct Report {
    pub(crate) outcome: Outcome,
    #[pyo3(get)]
    pub(crate) seed: u64,
}

pub(crate) enum Outcome {
    Run(Box<yomi_sim::Results>, SetFormat),
    Study(Findings),
}

#[pymethods]
impl Report {
    /// The rows of a table. With no name, it is the one that the command line prints.
    fn records<'py>(
        &self,
        py: Python<'py>,
        name: Option<&str>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let table = py.detach(|| match (&self.outcome, name) {
            (Outcome::Run(results, sets), Some(name)) => results.table_named(name, sets),
            (Outcome::Run(results, _), None) => Ok(results.table()),
            (Outcome::Study(_), Some(_)) => {
                Err(bad_input("a study has just its one table; `out` keeps more"))
            }
            (Outcome::Study(findings), None) => Ok(findings.table()),
        });
        records(py, &table.map_err(raised)?)
    }

    fn summary(&self) -> String {
        match &self.outcome {
            Outcome::Run(results, _) => results.to_string(),
            Outcome::Study(findings) => findings.to_string(),
        }
    }
}

/// Some tables, of which the first is the one that the command line prints, and the same in words.
#[pyclass(frozen, module = "yomi_sim._native")]
pub(crate) struct Answer {
    pub(crate) tables: Vec<(&'static str, Table)>,
    #[pyo3(get)]
    pub(crate) summary: String,
    #[pyo3(get)]
    pub(crate) warnings: Vec<String>,
    #[pyo3(get)]
    pub(crate) seed: u64,
}

#[pymethods]
impl Answer {
    #[getter]
    fn names(&self) -> Vec<&'static str> {
        self.tables.iter().map(|table| table.0).collect()
    }

    fn records<'py>(&self, py: Python<'py>) -> PyResult<Vec<Vec<Bound<'py, PyDict>>>> {
        self.tables.iter().map(|(_, table)| records(py, table)).collect()
    }
}

fn records<'py>(py: Python<'py>, table: &Table) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let keys = Vec::from_iter(table.header().iter().map(|name| PyString::new(py, name)));
    let record = |row: &Vec<Cell>| {
        let record = PyDict::new(py);
        keys.iter().zip(row).try_for_each(|(key, cell)| record.set_item(key, value(py, cell)?))?;
        Ok(record)
    };
    table.rows().iter().map(record).collect()
}

fn value(py: Python<'_>, cell: &Cell) -> PyResult<Py<PyAny>> {
    match cell {
        Cell::Empty => Ok(py.None()),
        Cell::Text(text) => text.into_py_any(py),
        Cell::Integer(number) => number.into_py_any(py),
        Cell::Real(number) => number.into_py_any(py),
        Cell::Flag(flag) => flag.into_py_any(py),
        other => other.to_string().into_py_any(py),
    }
}
