package hub

import (
	"slices"
	"strings"
)

// hubLicences are the Hub's identifiers that could suit a data set. It has others, so an unknown one only warns.
var hubLicences = strings.Fields(`
	cc cc0-1.0 cc-by-2.0 cc-by-2.5 cc-by-3.0 cc-by-4.0 cc-by-sa-3.0 cc-by-sa-4.0 cc-by-nd-4.0
	cc-by-nc-2.0 cc-by-nc-3.0 cc-by-nc-4.0 cc-by-nc-nd-3.0 cc-by-nc-nd-4.0
	cc-by-nc-sa-2.0 cc-by-nc-sa-3.0 cc-by-nc-sa-4.0
	c-uda cdla-permissive-1.0 cdla-permissive-2.0 cdla-sharing-1.0 etalab-2.0 odbl odc-by pddl
	afl-3.0 apache-2.0 artistic-2.0 bsd bsd-2-clause bsd-3-clause bsd-3-clause-clear bsl-1.0 ecl-2.0 isc mit ms-pl ncsa
	postgresql unlicense wtfpl zlib
	agpl-3.0 epl-1.0 epl-2.0 eupl-1.1 eupl-1.2 gfdl gpl gpl-2.0 gpl-3.0 lgpl lgpl-2.1 lgpl-3.0 lgpl-lr mpl-2.0 osl-3.0
	openrail openrail++ other unknown`)

func (p *Plan) warnOfLicence() {
	licence := p.options.Licence
	if licence == "" {
		return
	}

	if !slices.Contains(hubLicences, licence) {
		p.warnf("The licence %s is not one of the Hub's identifiers that this program knows, such as cc-by-4.0 or mit. "+
			"The Hub may refuse a card with one that it does not list.", licence)
	}
	if slices.ContainsFunc(p.exported(), func(sub *subject) bool { return sub.origin.mayBeOthers() }) {
		p.warnf("The card states the licence %s on your word. Not all the items were made by this program, "+
			"so check that their source allows it.", licence)
	}
}
