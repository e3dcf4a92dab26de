//! The [`Playground`] as a class in JavaScript.

use js_sys::Function;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

use super::Playground;

#[wasm_bindgen]
pub struct Rbc(Playground);

#[wasm_bindgen]
impl Rbc {
    #[wasm_bindgen(constructor)]
    pub fn new(print: Function) -> Self {
        Self(Playground::new(move |passage| _ = print.call1(&JsValue::NULL, &passage.into())))
    }

    #[wasm_bindgen(js_name = setFile)]
    pub fn set_file(&mut self, name: &str, bytes: Option<Vec<u8>>) {
        self.0.set_file(name, bytes);
    }

    pub fn answer(&mut self, request: &str) -> Result<String, JsError> {
        self.0.answer(request).map_err(|reason| JsError::new(&reason))
    }
}
