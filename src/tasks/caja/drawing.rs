//! How a feature is drawn, apart from what it is called.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "{ as, values }")]
pub struct Drawing {
    #[serde(rename = "as")]
    pub channel: Channel,
    /// One for each of the feature's values, such as `red` for `rot`.
    pub values: Vec<String>,
}

/// A property of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Channel {
    Color,
    Shape,
    Size,
    Texture,
    Fur,
    HorizontalPole,
}

/// CSS's named colours.
const COLOR_NAMES: &str = "\
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue \
    blueviolet brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk \
    crimson cyan darkblue darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki \
    darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen \
    darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue \
    dimgray dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite \
    gold goldenrod gray green greenyellow grey honeydew hotpink indianred indigo ivory khaki \
    lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan \
    lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen \
    lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime limegreen linen \
    magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen \
    mediumslateblue mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream \
    mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid \
    palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum \
    powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown \
    seagreen seashell sienna silver skyblue slateblue slategray slategrey snow springgreen \
    steelblue tan teal thistle tomato turquoise violet wheat white whitesmoke yellow yellowgreen";

impl Channel {
    /// `None` for colours, which are too many to offer.
    fn values(self) -> Option<&'static [&'static str]> {
        Some(match self {
            Self::Color => return None,
            Self::Shape => &["square", "circle", "rectangle"],
            Self::Size => &["small", "large"],
            Self::Texture => &["solid", "checkered"],
            Self::Fur | Self::HorizontalPole => &["present", "absent"],
        })
    }
}

fn is_color(value: &str) -> bool {
    match value.strip_prefix('#') {
        Some(digits) => {
            [3, 6].contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
        }
        None => COLOR_NAMES.split(' ').any(|name| name.eq_ignore_ascii_case(value)),
    }
}

impl Drawing {
    pub(super) fn check<'a>(
        &self,
        count: usize,
        mut earlier: impl Iterator<Item = &'a Self>,
    ) -> Result<(), String> {
        if earlier.any(|other| other.channel == self.channel) {
            return Err("another feature is drawn in this way; choose another".into());
        }
        if self.values.len() != count {
            return Err(format!("say how each of the feature's {count} values is drawn"));
        }
        for (at, value) in self.values.iter().enumerate() {
            let remedy = match self.channel.values() {
                _ if self.values[..at].contains(value) => "two values would look alike".into(),
                None if !is_color(value) => {
                    "use an English colour name, or a code such as #c03".into()
                }
                Some(known) if !known.contains(&value.as_str()) => {
                    format!("choose from {}", known.join(", "))
                }
                _ => continue,
            };
            return Err(format!("\"{value}\" cannot be drawn: {remedy}"));
        }
        Ok(())
    }
}
