shader_type spatial;
render_mode unshaded;
#include "sheet.gdshaderinc"

uniform sampler2D bare_png : HINTS;
uniform sampler2D mipmaps_png : HINTS;
uniform sampler2D premultiplied_png : HINTS;
uniform sampler2D normals_png : HINTS;
uniform sampler2D limited_png : HINTS;
uniform sampler2D remapped_png : HINTS;
uniform sampler2D grey_png : HINTS;
uniform sampler2D grey_alpha_png : HINTS;
uniform sampler2D deep_png : HINTS;
uniform sampler2D gamma_png : HINTS;
uniform sampler2D turned_jpg : HINTS;
uniform sampler2D runs_tga : HINTS;
uniform sampler2D drawing_svg : HINTS;
uniform sampler2D light_hdr : HINTS;
uniform sampler2D light_exr : HINTS;
uniform sampler2D encoded_exr : HINTS;

void fragment() {
	BEGIN_SHEET
	COLUMN(0, bare_png, ON_2D(at))
	COLUMN(1, mipmaps_png, ON_2D(at))
	COLUMN(2, premultiplied_png, ON_2D(at))
	COLUMN(3, normals_png, ON_2D(at))
	COLUMN(4, limited_png, ON_2D(at))
	COLUMN(5, remapped_png, ON_2D(at))
	COLUMN(6, grey_png, ON_2D(at))
	COLUMN(7, grey_alpha_png, ON_2D(at))
	COLUMN(8, deep_png, ON_2D(at))
	COLUMN(9, gamma_png, ON_2D(at))
	COLUMN(10, turned_jpg, ON_2D(at))
	COLUMN(11, runs_tga, ON_2D(at))
	COLUMN(12, drawing_svg, ON_2D(at))
	COLUMN(13, light_hdr, ON_2D(at))
	COLUMN(14, light_exr, ON_2D(at))
	COLUMN(15, encoded_exr, ON_2D(at))
	END_SHEET
}
