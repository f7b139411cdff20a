# What Microsoft's static runtime gives to code built for MSVC, and MinGW's does not.
	.text
	.globl __chkstk
__chkstk:
	jmp ___chkstk_ms

	.data
	.balign 8
	.globl _fltused, "??_7type_info@@6B@"
_fltused:
"??_7type_info@@6B@":
	.quad 0
