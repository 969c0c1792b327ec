#include "textflag.h"

// MARK sets the top bit of each byte of OUT for which the 32 bytes at OFFSET have "\r" or no ASCII.
#define MARK(OFFSET, OUT) \
	VMOVDQU  OFFSET(SI), OUT \
	VPCMPEQB OUT, Y4, Y5     \
	VPOR     Y5, OUT, OUT

// func asciiBlocks(text []byte) (length int)
TEXT ·asciiBlocks(SB), NOSPLIT, $0-32
	MOVQ         text_base+0(FP), SI
	MOVQ         text_len+8(FP), CX  // the bytes that are left
	MOVQ         $0x0d, AX
	VMOVQ        AX, X4
	VPBROADCASTB X4, Y4              // "\r" in every byte

loop:
	CMPQ      CX, $128
	JB        done
	MARK(0, Y0)
	MARK(32, Y1)
	MARK(64, Y2)
	MARK(96, Y3)
	VPOR      Y1, Y0, Y0
	VPOR      Y3, Y2, Y2
	VPOR      Y2, Y0, Y0
	VPMOVMSKB Y0, AX
	TESTL     AX, AX
	JNZ       done
	ADDQ      $128, SI
	SUBQ      $128, CX
	JMP       loop

done:
	SUBQ text_base+0(FP), SI
	MOVQ SI, length+24(FP)
	VZEROUPPER
	RET
