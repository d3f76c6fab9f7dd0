//! Tables as lists of dictionaries.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use yomi_sim::{Cell, SetFormat, Table};

use crate::errors::raised;

#[pyclass(frozen, module = "yomi_sim._native")]
pub(crate) struct Report {
    pub(crate) report: yomi_sim::Results,
    #[pyo3(get)]
    pub(crate) seed: u64,
    pub(crate) sets: SetFormat,
}

#[pymethods]
impl Report {
    /// The rows of a table. With no name, it is the one that the command line prints.
    fn records<'py>(
        &self,
        py: Python<'py>,
        name: Option<&str>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let table = py.detach(|| match name {
            Some(name) => self.report.table_named(name, &self.sets),
            None => Ok(self.report.table()),
        });
        records(py, &table.map_err(raised)?)
    }

    fn summary(&self) -> String {
        self.report.to_string()
    }
}

pub(crate) fn records<'py>(py: Python<'py>, table: &Table) -> PyResult<Vec<Bound<'py, PyDict>>> {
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
