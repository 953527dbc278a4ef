//! A job's typed arrays, which arrive in parcels before it starts.
//!
//! Each is written straight into the vector that the job will own, so a worker never holds a table
//! twice. In the job's arguments, `{ inbox: position }` stands where the array stood.

use std::any::Any;
use std::cell::RefCell;

use bytemuck::Pod;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::boundary::field;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Uint8Array | Blob")]
    pub type Bytes;
    #[wasm_bindgen(typescript_type = "Uint32Array")]
    pub type Positions;
    #[wasm_bindgen(typescript_type = "Float64Array")]
    pub type Numbers;
}

trait Growing: Any {
    /// The array's first `length` bytes, after growing it to hold them.
    fn bytes(&mut self, length: usize) -> &mut [u8];
}

impl<T: Pod> Growing for Vec<T> {
    fn bytes(&mut self, length: usize) -> &mut [u8] {
        self.resize(length.div_ceil(size_of::<T>()), T::zeroed());
        &mut bytemuck::cast_slice_mut(self)[..length]
    }
}

#[derive(Default)]
struct Inbox {
    /// Each with its length in bytes.
    arrays: Vec<(Box<dyn Growing>, usize)>,
    /// The array that is being filled, and how many of its bytes are in.
    filling: (usize, usize),
}

thread_local! {
    static INBOX: RefCell<Inbox> = RefCell::default();
}

/// Drops what the last job left, and makes room for arrays with items and lengths of so many bytes.
#[wasm_bindgen(js_name = expectArrays)]
pub fn expect_arrays(item_sizes: &[u8], lengths: &[usize]) {
    let reserve = |(item_size, &length): (&u8, &usize)| -> (Box<dyn Growing>, _) {
        match item_size {
            8 => (Box::new(Vec::<f64>::with_capacity(length / 8)), length),
            4 => (Box::new(Vec::<u32>::with_capacity(length / 4)), length),
            _ => (Box::new(Vec::<u8>::with_capacity(length)), length),
        }
    };
    drop(INBOX.take());
    INBOX.set(Inbox {
        arrays: item_sizes.iter().zip(lengths).map(reserve).collect(),
        filling: (0, 0),
    });
}

/// Takes the next bytes of the arrays, which are sent end to end.
#[wasm_bindgen(js_name = receiveParcel)]
pub fn receive_parcel(parcel: &Uint8Array) {
    INBOX.with_borrow_mut(|Inbox { arrays, filling: (at, filled) }| {
        let (mut start, end) = (0, parcel.length());
        while start < end {
            let (array, length) = &mut arrays[*at];
            let count = (end - start).min((*length - *filled) as u32);
            let room = &mut array.bytes(*filled + count as usize)[*filled..];
            parcel.subarray(start, start + count).copy_to(room);
            (start, *filled) = (start + count, *filled + count as usize);
            if filled == length {
                (*at, *filled) = (*at + 1, 0);
            }
        }
    });
}

/// The array that `stand_in` stands for, if there is one and its items are of this type.
pub fn take<T: Pod>(stand_in: &JsValue) -> Option<Vec<T>> {
    let position = field(stand_in, "inbox").as_f64()? as usize;
    INBOX.with_borrow_mut(|inbox| {
        let array: &mut dyn Any = &mut *inbox.arrays.get_mut(position)?.0;
        array.downcast_mut().map(std::mem::take)
    })
}

/// For an argument whose type the engine has seen to.
pub fn sent<T: Pod>(stand_in: &JsValue) -> Vec<T> {
    take(stand_in).expect("the engine sends an array of this type")
}
