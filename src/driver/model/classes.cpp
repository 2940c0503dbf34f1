// Which mnemonics, as `assembly_of` spells them, belong to which class. The first pattern that fits
// counts.
#include "driver/model/classes.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <utility>

namespace benchrvv {
namespace {

template <class Class>
struct Members {
    Class kind;
    std::string_view patterns;
};

constexpr auto scalar_members = std::to_array<Members<ScalarClass>>({
    {ScalarClass::integer,
     "add* sub* mv li lui auipc nop not and* or* xor* xnor sll* srl* sra* slt* sh[123]add* "
     "[sz]ext.* min* max* clz* ctz* cpop* ro[lr]* rev8 brev8 pack* bclr* bset* binv* bext* czero.* "
     "mop.*"},
    {ScalarClass::load, "l[bhwd] l[bhw]u fl[hwd]"},
    {ScalarClass::store, "s[bhwd] fs[hwd]"},
    {ScalarClass::branch, "beq* bne* blt* bge* j jal jr jalr ret"},
    {ScalarClass::set_vector_type, "vset*"},
    {ScalarClass::multiply, "mul* clmul*"},
    {ScalarClass::divide, "div* rem*"},
    {ScalarClass::atomic, "amo* lr.* sc.* fence*"},
    {ScalarClass::control, "csr*"},
    {ScalarClass::float_divide, "fdiv.* fsqrt.*"},
    {ScalarClass::float_fma, "fmadd.* fmsub.* fnmadd.* fnmsub.*"},
    {ScalarClass::float_to_integer, "feq.* flt* fle* fclass.* fmv.x.* fcvt.[wl]* fcvtmod.*"},
    {ScalarClass::float_add, "fadd.* fsub.* fmul.* fmin* fmax* fsgnj* fmv.* fcvt.* fli.* fround*"},
});

constexpr auto vector_members = std::to_array<Members<VectorClass>>({
    {VectorClass::first_fault_load, "vle*ff.v"},
    {VectorClass::load, "vle*.v vl[1248]r* vlm.v"},
    {VectorClass::store, "vse[0-9]*.v vs[1248]r.v vsm.v"},
    {VectorClass::strided_load, "vlse*.v"},
    {VectorClass::strided_store, "vsse*.v"},
    {VectorClass::indexed_load, "vl[uo]xei*"},
    {VectorClass::indexed_store, "vs[uo]xei*"},
    {VectorClass::float_fma, "vfm[as][cdu][bcd].* vfmsac.* vfnm*"},
    {VectorClass::float_add, "vfadd.* vfsub.* vfrsub.* vfmul.* vfmin.* vfmax.*"},
    {VectorClass::to_scalar, "vmv.x.s vfmv.f.s vcpop.m vfirst.m"},
    {VectorClass::from_scalar, "vmv.s.x vfmv.s.f"},
    {VectorClass::move_whole, "vmv[1248]r.v"},
    {VectorClass::mask, "*.mm vms[bio]f.m"},
    {VectorClass::compare, "vms[egln]* vmf* vmadc.* vmsbc.*"},
    {VectorClass::integer, "vadd.* vsub.* vrsub.* vmin* vmax* v[as]add* v[as]sub*"},
    {VectorClass::logic, "vand* vor.* vxor.* vadc.* vsbc.* vmerge.* vmv.v.*"},
    {VectorClass::shift, "vsll.* vsr[la].* vssr[la].* v[sz]ext.* vro[lr].*"},
    {VectorClass::multiply, "vmul* vsmul.* vmadd.* vmacc.* vnms*"},
    {VectorClass::divide, "vdiv* vrem*"},
    {VectorClass::narrow, "vnsr[la].* vnclip*"},
    {VectorClass::reduce, "vred* vwred*"},
    {VectorClass::ordered_reduce, "vfredosum.* vfwred*"},
    {VectorClass::float_reduce, "vfred*"},
    {VectorClass::widen_multiply, "vwm*"},
    {VectorClass::widen, "vwadd* vwsub* vwsll.*"},
    {VectorClass::convert, "vfcvt.*"},
    {VectorClass::convert_widen, "vfwcvt*"},
    {VectorClass::convert_narrow, "vfncvt*"},
    {VectorClass::float_add_wide, "vfw*.w[vf]"},
    {VectorClass::float_widen, "vfw*"},
    {VectorClass::float_sign, "vfsgnj* vfmerge.* vfmv.v.f"},
    {VectorClass::estimate,
     "vfrec7.v vfrsqrt7.v vfclass.v vbrev* vrev8.v vclz.v vctz.v vcpop.v vclmul*"},
    {VectorClass::float_divide, "vfdiv.* vfrdiv.*"},
    {VectorClass::square_root, "vfsqrt.v"},
    {VectorClass::slide_down, "*slide*down.*"},
    {VectorClass::slide_up, "*slide*up.* vrgather.v[xi] vid.v viota.m"},
    {VectorClass::gather, "vrgather.vv"},
    {VectorClass::gather_16, "vrgatherei16.vv"},
    {VectorClass::compress, "vcompress.vm"},
});

template <class Class, std::size_t count>
std::optional<Class> class_of(const std::string& mnemonic,
                              const std::array<Members<Class>, count>& classes) {
    for (const auto& [kind, patterns] : classes) {
        if (matches(mnemonic, patterns)) return kind;
    }
    return std::nullopt;
}

}  // namespace

bool matches(const std::string& mnemonic, std::string_view patterns) {
    while (!patterns.empty()) {
        const std::string_view pattern = patterns.substr(0, patterns.find(' '));
        // Most patterns differ in their first letters, and this spares the slow call.
        const std::string_view letters = pattern.substr(0, pattern.find_first_of("*?["));
        if (mnemonic.starts_with(letters) &&
            fnmatch(std::string(pattern).c_str(), mnemonic.c_str(), 0) == 0) {
            return true;
        }
        patterns.remove_prefix(std::min(pattern.size() + 1, patterns.size()));
    }
    return false;
}

std::optional<ScalarClass> scalar_class_of(const std::string& mnemonic) {
    return class_of(mnemonic, scalar_members);
}

std::optional<VectorClass> vector_class_of(const std::string& mnemonic) {
    return class_of(mnemonic, vector_members);
}

}  // namespace benchrvv
