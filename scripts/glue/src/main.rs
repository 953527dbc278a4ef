//! Writes the JavaScript glue for a wasm file. Far quicker to build than `wasm-bindgen-cli`.

fn main() -> anyhow::Result<()> {
    let [_, wasm, folder, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: glue FILE.wasm FOLDER NAME");
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder)
}
