package session

const SummaryReach = summaryReach
