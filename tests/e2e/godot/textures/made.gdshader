shader_type spatial;
render_mode unshaded;
#include "sheet.gdshaderinc"

uniform sampler2D strip : HINTS;
uniform sampler2D bright : HINTS;
uniform sampler2D disc : HINTS;
uniform sampler2D grey_curve : HINTS;
uniform sampler2D red_curve : HINTS;
uniform sampler2D curves : HINTS;
uniform sampler2D greys : HINTS;
uniform sampler2D ramped : HINTS;
uniform sampler2D bumps : HINTS;
uniform sampler2D of_rgb : HINTS;
uniform sampler2D of_floats : HINTS;
uniform sampler2D of_red : HINTS;
uniform sampler2D part : HINTS;
uniform sampler2D placeholder : HINTS;
uniform sampler2D no_noise : HINTS;
uniform sampler2D no_gradient : HINTS;
uniform sampler2D no_curve : HINTS;
uniform sampler2D no_image : HINTS;
uniform sampler2D no_atlas : HINTS;

void fragment() {
	BEGIN_SHEET
	COLUMN(0, strip, ON_2D(at))
	COLUMN(1, bright, ON_2D(at))
	COLUMN(2, disc, ON_2D(at))
	COLUMN(3, grey_curve, ON_2D(at))
	COLUMN(4, red_curve, ON_2D(at))
	COLUMN(5, curves, ON_2D(at))
	COLUMN(6, greys, ON_2D(at))
	COLUMN(7, ramped, ON_2D(at))
	COLUMN(8, bumps, ON_2D(at))
	COLUMN(9, of_rgb, ON_2D(at))
	COLUMN(10, of_floats, ON_2D(at))
	COLUMN(11, of_red, ON_2D(at))
	COLUMN(12, part, ON_2D(at))
	COLUMN(13, placeholder, ON_2D(at))
	COLUMN(14, no_noise, ON_2D(at))
	COLUMN(15, no_gradient, ON_2D(at))
	COLUMN(16, no_curve, ON_2D(at))
	COLUMN(17, no_image, ON_2D(at))
	COLUMN(18, no_atlas, ON_2D(at))
	END_SHEET
}
