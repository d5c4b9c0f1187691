package rules

// AllFeatures and AllOffers let the tests insist on a case for each row.
var (
	AllFeatures = features
	AllOffers   = offers
)
