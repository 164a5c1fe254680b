// Package compiler turns a TJS2 syntax tree into register code.
//
// A function's registers hold its parameters, then its locals and temporaries
// in stack order. A call's arguments lie at the top, where they become the
// callee's first registers without being copied.
package compiler

import "github.com/krkr/krkr/script/internal/syntax"

// Reg is the number of a register.
type Reg int32

// Op is an operation. In the comments, A, B and C are registers, K is the
// instruction's constant and N its immediate.
type Op uint8

// The operations.
const (
	Nop        Op = iota
	Move          // A = B
	LoadVoid      // A = void
	LoadInt       // A = N
	LoadConst     // A = K
	LoadThis      // A = this
	LoadGlobal    // A = global
	Clear         // N registers from A = void

	Unary  // A = Operator B
	Binary // A = B Operator C, or with Immediate, B Operator N
	Join   // A = B and N values from C up, as one string

	Jump          // jump to Target
	JumpIf        // ... if the truth of B is as Expected
	JumpVoid      // ... if B === void is
	JumpLess      // ... if B < C is
	JumpLessInt   // ... if B < N is
	JumpMoreInt   // ... if B > N is
	JumpEqual     // ... if B == C is; with Strict, ===
	JumpEqualInt  // ... if B == N is
	JumpEqualText // ... if B == K is

	// These name a member K. They may call a property, from register C up.
	GetName   // A = K, of this or else of global
	GetGlobal // A = global.K
	GetThis   // A = this.K
	GetMember // A = B.K
	SetName   // K = A
	SetThis   // this.K = A
	SetMember // B.K = A

	GetIndex    // A = B[C]
	SetIndex    // B[C] = A
	GetProperty // A = *B
	SetProperty // *B = A
	DeleteName  // A = delete K
	DeleteIndex // A = delete B[C]

	// Calls pass N arguments from C up, and put the result in A.
	Call       // B(...)
	CallOn     // (B incontextof B+1)(...)
	CallName   // K(...)
	CallMember // B.K(...)
	CallIndex  // B[B+1](...)
	New        // new B(...)
	Eval       // A = B!
	Return     // return B
	ReturnVoid

	NewArray      // A = [N values from C up]
	NewDictionary // A = %[N keys and values from C up]
	Extend        // add N values from C up to the container B
	Spread        // add the elements of C to the array B
	Rest          // A = [the arguments from number N on]

	BeginClass // make this an instance of the class
	AddMembers // give this the class's members

	Throw      // throw B
	Leave      // take Exit N with the value B, through any finally clauses
	Escape     // the same, in the function that made the cell C
	EndFinally // carry on with what B says was interrupted

	// A local that a block uses lives in a cell, made on first use.
	GetCell   // A = the value in B
	SetCell   // the value in B = A
	Capture   // A = the cell B
	MakeBlock // A = the block K, with N cells from C up

	Collect // finalize what a local has just stopped referring to

	// OpCount is the number of operations.
	OpCount
)

// Mode adjusts an operation.
type Mode uint16

// The modes.
const (
	Expected  Mode = 1 << iota // a jump is taken when its test is true
	Strict                     // === rather than ==
	Immediate                  // the right operand is N
	Raw                        // &: properties are not called
	Probe                      // typeof: A is the name of the member's type
	Update                     // the write is the second half of += or the like
	Discard                    // the result is not used
	Spreading                  // the arguments are the elements of the array C
	Forward                    // the arguments are the caller's own
	WithBlock                  // a block follows the N arguments
)

// Instr is one instruction.
type Instr struct {
	Op       Op
	Operator syntax.Op
	Mode     Mode
	A, B, C  Reg
	N        int32
	Target   int32
	// K indexes Function.Constants, from 1.
	K    int32
	Line int32
	// Live is the number of registers in use. Those above hold leftovers, which
	// must not keep objects alive.
	Live Reg
}

// Constant is a name as a string, a literal from the tree, a *Function, a *Property or a *Class.
type Constant any

// Function is compiled code: a script, function, handler, block or class body.
type Function struct {
	Name string
	// Code starts at Entry, which is never 0, so that an instruction precedes it.
	Code      []Instr
	Entry     int
	Constants []Constant
	Handlers  []Handler
	Exits     []Exit
	Registers int
	// Params are followed by the block parameter if TakesBlock, or else by a
	// block's captured cells.
	Params     int
	TakesBlock bool
	// KeepsArguments: it needs its arguments as they were passed.
	KeepsArguments bool
	// Home is the register of the cell by which blocks find this call, or -1.
	Home Reg
	// Members are the declarations that belong to the function object itself.
	Members []Member
}

// Handler receives in Reg what interrupts the instructions from Start up to
// End. Inner handlers come first.
type Handler struct {
	Start, End, Target int32
	Reg                Reg
	Finally            bool
}

// Exit is where a Leave or Escape arrives.
type Exit struct {
	Target int32
	// Reg receives the value, unless it is -1.
	Reg Reg
	// DuringCall: it is open only while the instruction before Target runs.
	DuringCall bool
}

// Member is a named declaration.
type Member struct {
	Name  string
	Value Constant
}

// Property is a pair of handlers, one of which may be nil.
type Property struct{ Getter, Setter *Function }

// Class is a class. Its members are those of Body, which initialises an
// instance. Each of Bases returns a class that it extends.
type Class struct {
	Body  *Function
	Bases []*Function
}
