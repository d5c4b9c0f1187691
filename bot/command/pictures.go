package command

import (
	"context"

	"stonetop-bot/bot/picture"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// Picture is an uploaded picture that has been shrunk, ready for store.PutPicture.
type Picture struct{ Data []byte }

// Receive shrinks the upload.
func (p *Picture) Receive(ctx context.Context, file File) (err error) {
	p.Data, err = picture.Shrink(ctx, file.Data)
	return err
}

// withPictures attaches the stored pictures that a reply's cards show. The change is made, so a failure only leaves them out.
func (r *Router) withPictures(server store.ServerID, campaign rules.ID, reply Reply) Reply {
	read := func(key rules.PictureKey) (data []byte) {
		err := r.db.Read(server, func(tx *store.Tx) error {
			tx.Enter(campaign)
			data = store.Picture(tx, key)
			return nil
		})
		if err != nil {
			r.log.Error().Err(err).Msg("could not read a picture")
		}
		return data
	}
	reply.Card = reply.Card.LoadPictures(read)
	for i, followUp := range reply.FollowUps {
		reply.FollowUps[i].Card = followUp.Card.LoadPictures(read)
	}
	return reply
}
