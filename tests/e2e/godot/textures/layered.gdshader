shader_type spatial;
render_mode unshaded;
#include "sheet.gdshaderinc"

uniform sampler2DArray array_png : HINTS;
uniform sampler3D volume_png : HINTS;
uniform samplerCube cube_png : HINTS;
uniform sampler3D fog : HINTS;
uniform sampler3D smoke : HINTS;
uniform sampler2DArray pair : HINTS;
uniform samplerCube faces : HINTS;

void fragment() {
	BEGIN_SHEET
	COLUMN(0, array_png, ON_2DArray(at))
	COLUMN(1, volume_png, ON_3D(at))
	COLUMN(2, cube_png, ON_Cube(at))
	COLUMN(3, fog, ON_3D(at))
	COLUMN(4, smoke, ON_3D(at))
	COLUMN(5, pair, ON_2DArray(at))
	COLUMN(6, faces, ON_Cube(at))
	END_SHEET
}
