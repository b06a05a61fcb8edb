"""The colours that a mark may have. Nothing else gets into a page's or a picture's styles."""

import re

from spider_widget.support.arguments import quote

_NAMES = """
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet
    brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan
    darkblue darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki darkmagenta darkolivegreen
    darkorange darkorchid darkred darksalmon darkseagreen darkslateblue darkslategray darkslategrey
    darkturquoise darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue firebrick floralwhite
    forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray green greenyellow grey honeydew
    hotpink indianred indigo ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue
    lightcoral lightcyan lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon
    lightseagreen lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime
    limegreen linen magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple
    mediumseagreen mediumslateblue mediumspringgreen mediumturquoise mediumvioletred midnightblue
    mintcream mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid
    palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum
    powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown seagreen
    seashell sienna silver skyblue slateblue slategray slategrey snow springgreen steelblue tan teal
    thistle tomato turquoise violet wheat white whitesmoke yellow yellowgreen
"""
_NUMBER = r"(?:[0-9]{1,3}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})%?"
_COLOR = re.compile(
    "|".join(_NAMES.split())
    + r"|#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})"
    + rf"|(?:rgb|hsl)a?\( ?{_NUMBER}(?:(?: ?, ?{_NUMBER}){{2,3}}"
    + rf"|(?: {_NUMBER}){{2}}(?: ?/ ?{_NUMBER})?) ?\)",
    re.IGNORECASE | re.ASCII,
)


def check_color(color: object) -> None:
    """None stands for the board's own colour."""
    if color is None or (isinstance(color, str) and _COLOR.fullmatch(color)):
        return
    raise (ValueError if isinstance(color, str) else TypeError)(
        "color must be a CSS colour, such as 'red', '#ff8800' or 'rgb(255, 136, 0)', "
        f"not {quote(color)}."
    )
