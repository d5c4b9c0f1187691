package sandbox

// For tests that draw cards without running a bot.

// JudgeMessage returns the fault for which Discord would refuse a new message, or nil. A user's bad link is none.
func JudgeMessage(body []byte, files map[string][]byte) error {
	_, refused := readMessage(body, files)
	return faultIn(refused)
}

// JudgeModal returns the fault for which Discord would refuse a modal, or nil.
func JudgeModal(body []byte) error {
	_, refused := readModal(body)
	return faultIn(refused)
}

func faultIn(refused *apiError) error {
	if refused == nil || !refused.fault {
		return nil
	}
	return refused
}
