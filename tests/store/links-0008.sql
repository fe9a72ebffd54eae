BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
CREATE TABLE appearances (
	game_id VARCHAR NOT NULL, 
	player_id VARCHAR NOT NULL, 
	circle_id VARCHAR NOT NULL, 
	seated BOOLEAN NOT NULL, 
	CONSTRAINT pk_appearances PRIMARY KEY (game_id, player_id), 
	CONSTRAINT fk_appearances_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "appearances" VALUES('472f6f5576b616a58623','bd9ddced9e5b1c2f','c7ce8d31f8a642c1',1);
INSERT INTO "appearances" VALUES('472f6f5576b616a58623','59917ca050363332','c7ce8d31f8a642c1',1);
INSERT INTO "appearances" VALUES('e8d163eea4cb2923b3e5','2f562b05e2952e93','c7ce8d31f8a642c1',1);
INSERT INTO "appearances" VALUES('e8d163eea4cb2923b3e5','035418998a7dceba','c7ce8d31f8a642c1',1);
INSERT INTO "appearances" VALUES('ef66fc3465618c1a','2f562b05e2952e93','c7ce8d31f8a642c1',1);
INSERT INTO "appearances" VALUES('ef66fc3465618c1a','bd9ddced9e5b1c2f','c7ce8d31f8a642c1',1);
CREATE TABLE "changes" (
	game_id VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	token VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	body JSON NOT NULL, 
	id VARCHAR NOT NULL, 
	target VARCHAR, 
	CONSTRAINT pk_changes PRIMARY KEY (game_id, version), 
	CONSTRAINT fk_changes_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT uq_changes_game_id_token UNIQUE (game_id, token), 
	CONSTRAINT uq_changes_game_id_id UNIQUE (game_id, id)
);
INSERT INTO "changes" VALUES('472f6f5576b616a58623',1,'ea945f8a3e1269ad','2027-01-02 15:55:05.699392','{"kind": "start", "sides": [{"id": "side0", "seats": [{"id": "seat0-0", "player": "bd9ddced9e5b1c2f"}]}, {"id": "side1", "seats": [{"id": "seat1-0", "player": "59917ca050363332"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "seat0-0"}','3ce81280cdf0d72c',NULL);
INSERT INTO "changes" VALUES('e8d163eea4cb2923b3e5',1,'6e220d96d3160f29','2027-01-02 15:55:05.716621','{"kind": "start", "sides": [{"id": "side0", "seats": [{"id": "seat0-0", "player": "2f562b05e2952e93"}]}, {"id": "side1", "seats": [{"id": "seat1-0", "player": "035418998a7dceba"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "seat0-0"}','106b0d19411e24ab',NULL);
INSERT INTO "changes" VALUES('ef66fc3465618c1a',1,'135d98937f8f3504','2027-01-02 15:55:05.855813','{"kind": "start", "sides": [{"id": "ee25829bda61f1e5", "seats": [{"id": "ca4a6065d6efa4aa", "player": "2f562b05e2952e93"}]}, {"id": "2c2db36c70626beb", "seats": [{"id": "482c913ace2d114a", "player": "bd9ddced9e5b1c2f"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "ca4a6065d6efa4aa"}','0aec3ef015db1510',NULL);
CREATE TABLE checkpoints (
	circle_id VARCHAR NOT NULL, 
	game VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	started_at DATETIME NOT NULL, 
	origin VARCHAR NOT NULL, 
	book VARCHAR NOT NULL, 
	CONSTRAINT pk_checkpoints PRIMARY KEY (circle_id, game, position), 
	CONSTRAINT fk_checkpoints_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
CREATE TABLE circle_changes (
	circle_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	clock BIGINT NOT NULL, 
	kind VARCHAR NOT NULL, 
	subject VARCHAR NOT NULL, 
	at DATETIME, 
	facts JSON NOT NULL, 
	CONSTRAINT pk_circle_changes PRIMARY KEY (circle_id, id), 
	CONSTRAINT fk_circle_changes_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
CREATE TABLE circles (
	id VARCHAR NOT NULL, 
	home BOOLEAN NOT NULL, 
	stamp VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, name VARCHAR DEFAULT '' NOT NULL, 
	CONSTRAINT pk_circles PRIMARY KEY (id)
);
INSERT INTO "circles" VALUES('c7ce8d31f8a642c1',0,'71055b910d06e5fc','2027-01-02 15:55:05.490266','');
CREATE TABLE games (
	id VARCHAR NOT NULL, 
	circle_id VARCHAR NOT NULL, 
	origin VARCHAR NOT NULL, 
	series_id VARCHAR NOT NULL, 
	rematch_id VARCHAR, 
	game VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	stamp VARCHAR NOT NULL, 
	started_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	deleted_at DATETIME, 
	finished BOOLEAN NOT NULL, 
	simulated BOOLEAN NOT NULL, 
	summary JSON NOT NULL, other_versions INTEGER DEFAULT '0' NOT NULL, contested BOOLEAN DEFAULT 0 NOT NULL, stale BOOLEAN DEFAULT 0 NOT NULL, tournament_id VARCHAR, 
	CONSTRAINT pk_games PRIMARY KEY (id), 
	CONSTRAINT uq_games_circle_id_origin UNIQUE (circle_id, origin), 
	CONSTRAINT fk_games_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('472f6f5576b616a58623','c7ce8d31f8a642c1','table-da291b693f0cdb-9f7c100bb16d55-0001','472f6f5576b616a58623',NULL,'scopa',1,'a177add59fda8f88','2027-01-02 15:55:05.699392','2027-01-02 15:55:05.699392',NULL,0,0,'{"rounds": 0, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "side0", "name": "", "seats": 1, "players": ["bd9ddced9e5b1c2f"], "total": 0, "place": 1, "won": false, "took_part": true, "tallies": {}}, {"id": "side1", "name": "", "seats": 1, "players": ["59917ca050363332"], "total": 0, "place": 1, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,'9b98dd26d299b3b5');
INSERT INTO "games" VALUES('e8d163eea4cb2923b3e5','c7ce8d31f8a642c1','table-da291b693f0cdb-d6c68a55d7467f-0001','e8d163eea4cb2923b3e5',NULL,'scopa',1,'ef48280ce86c6731','2027-01-02 15:55:05.716621','2027-01-02 15:55:05.716621',NULL,0,0,'{"rounds": 0, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "side0", "name": "", "seats": 1, "players": ["2f562b05e2952e93"], "total": 0, "place": 1, "won": false, "took_part": true, "tallies": {}}, {"id": "side1", "name": "", "seats": 1, "players": ["035418998a7dceba"], "total": 0, "place": 1, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,'9b98dd26d299b3b5');
INSERT INTO "games" VALUES('ef66fc3465618c1a','c7ce8d31f8a642c1','ef66fc3465618c1a','ef66fc3465618c1a',NULL,'scopa',1,'612d96915eb27f87','2027-01-02 15:55:05.855813','2027-01-02 15:55:05.855813',NULL,0,0,'{"rounds": 0, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "ee25829bda61f1e5", "name": "", "seats": 1, "players": ["2f562b05e2952e93"], "total": 0, "place": 1, "won": false, "took_part": true, "tallies": {}}, {"id": "2c2db36c70626beb", "name": "", "seats": 1, "players": ["bd9ddced9e5b1c2f"], "total": 0, "place": 1, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,NULL);
CREATE TABLE links (
	"key" VARCHAR NOT NULL, 
	circle_id VARCHAR NOT NULL, 
	series_id VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	CONSTRAINT pk_links PRIMARY KEY ("key"), 
	CONSTRAINT uq_links_circle_id_series_id_role UNIQUE (circle_id, series_id, role), 
	CONSTRAINT fk_links_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
INSERT INTO "links" VALUES('D_6W4UEcNcdROVjdhnopW2fOBlA','c7ce8d31f8a642c1','','circle');
INSERT INTO "links" VALUES('-_16DBbI8t3hQpxQrjoLvRdeqP8','c7ce8d31f8a642c1','9b98dd26d299b3b5','follow');
INSERT INTO "links" VALUES('EUHdhovih9p0RrxDE8fi7uGM5eg','c7ce8d31f8a642c1','9b98dd26d299b3b5/2','table');
INSERT INTO "links" VALUES('tKjfJ2ekgr17gZoznBZ8dXzayFM','c7ce8d31f8a642c1','472f6f5576b616a58623','score');
INSERT INTO "links" VALUES('dVSvXBGtoMDfa2bSA4jf38-OolY','c7ce8d31f8a642c1','472f6f5576b616a58623','watch');
INSERT INTO "links" VALUES('ZyiyC6ru_XVgoW97KM0uM4Bp3j8','c7ce8d31f8a642c1','','read');
CREATE TABLE marks (
	game_id VARCHAR NOT NULL, 
	token VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	deal INTEGER NOT NULL, 
	side VARCHAR NOT NULL, 
	withdrawn BOOLEAN NOT NULL, 
	late BOOLEAN NOT NULL, 
	CONSTRAINT pk_marks PRIMARY KEY (game_id, token), 
	CONSTRAINT fk_marks_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE players (
	circle_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	name_key VARCHAR, 
	merged_into VARCHAR, presumed BOOLEAN DEFAULT 0 NOT NULL, own_name VARCHAR, 
	CONSTRAINT pk_players PRIMARY KEY (circle_id, id), 
	CONSTRAINT uq_players_circle_id_name_key UNIQUE (circle_id, name_key), 
	CONSTRAINT fk_players_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
INSERT INTO "players" VALUES('c7ce8d31f8a642c1','2f562b05e2952e93','Anna','anna',NULL,0,NULL);
INSERT INTO "players" VALUES('c7ce8d31f8a642c1','bd9ddced9e5b1c2f','Bruno','bruno',NULL,0,NULL);
INSERT INTO "players" VALUES('c7ce8d31f8a642c1','035418998a7dceba','Carla','carla',NULL,0,NULL);
INSERT INTO "players" VALUES('c7ce8d31f8a642c1','59917ca050363332','Dario','dario',NULL,0,NULL);
CREATE TABLE seatings (
	tournament_id VARCHAR NOT NULL, 
	seating_id VARCHAR NOT NULL, 
	series_id VARCHAR NOT NULL, 
	round INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	CONSTRAINT pk_seatings PRIMARY KEY (tournament_id, seating_id), 
	CONSTRAINT fk_seatings_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE, 
	CONSTRAINT uq_seatings_series_id UNIQUE (series_id)
);
INSERT INTO "seatings" VALUES('9b98dd26d299b3b5','37b4956e29d23022-1','472f6f5576b616a58623',1,1);
INSERT INTO "seatings" VALUES('9b98dd26d299b3b5','37b4956e29d23022-2','e8d163eea4cb2923b3e5',1,2);
CREATE TABLE ties (
	circle_id VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	known VARCHAR, 
	id_there VARCHAR, 
	former_link VARCHAR, 
	trouble VARCHAR, 
	why VARCHAR NOT NULL, 
	CONSTRAINT pk_ties PRIMARY KEY (circle_id), 
	CONSTRAINT fk_ties_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
CREATE TABLE tournament_changes (
	tournament_id VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	id VARCHAR NOT NULL, 
	token VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	body JSON NOT NULL, 
	CONSTRAINT pk_tournament_changes PRIMARY KEY (tournament_id, version), 
	CONSTRAINT fk_tournament_changes_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE
);
INSERT INTO "tournament_changes" VALUES('9b98dd26d299b3b5',1,'987c2c9afe45d173','92f69e9d81b9efc6','2027-01-02 15:55:05.583088','{"kind": "open", "setup": {"name": "Coppa", "game": "scopa", "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "format": "swiss", "rounds": null, "table_size": 2, "best_of": 1, "best_of_from": null, "groups": null, "go_on": 2, "seeds": 0, "scoring": "places", "tie_breaks": ["head_to_head", "difference"], "minutes": null}, "entrants": [{"players": ["2f562b05e2952e93"], "team": ""}, {"players": ["bd9ddced9e5b1c2f"], "team": ""}, {"players": ["035418998a7dceba"], "team": ""}, {"players": ["59917ca050363332"], "team": ""}], "lot": 240057}');
INSERT INTO "tournament_changes" VALUES('9b98dd26d299b3b5',2,'37b4956e29d23022','draw-0','2027-01-02 15:55:05.658210','{"kind": "draw", "id": "37b4956e29d23022", "lot": 863727, "seatings": [{"id": "37b4956e29d23022-1", "entrants": [1, 3], "group": 0, "absent": null}, {"id": "37b4956e29d23022-2", "entrants": [0, 2], "group": 0, "absent": null}], "knockout": false, "basis": []}');
CREATE TABLE tournaments (
	id VARCHAR NOT NULL, 
	circle_id VARCHAR NOT NULL, 
	origin VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	stamp VARCHAR NOT NULL, 
	started_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	deleted_at DATETIME, 
	others JSON NOT NULL, 
	contested BOOLEAN NOT NULL, 
	stale BOOLEAN NOT NULL, 
	name VARCHAR NOT NULL, 
	rounds INTEGER NOT NULL, 
	finished BOOLEAN NOT NULL, 
	CONSTRAINT pk_tournaments PRIMARY KEY (id), 
	CONSTRAINT fk_tournaments_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE, 
	CONSTRAINT uq_tournaments_circle_id_origin UNIQUE (circle_id, origin)
);
INSERT INTO "tournaments" VALUES('9b98dd26d299b3b5','c7ce8d31f8a642c1','9b98dd26d299b3b5',2,'033693131090d45e','2027-01-02 15:55:05.583088','2027-01-02 15:55:05.719823',NULL,'[]',0,0,'Coppa',1,0);
CREATE TABLE versions (
	game_id VARCHAR NOT NULL, 
	tip VARCHAR NOT NULL, 
	changes JSON NOT NULL, 
	CONSTRAINT pk_versions PRIMARY KEY (game_id, tip), 
	CONSTRAINT fk_versions_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE INDEX ix_games_circle_id_started_at ON games (circle_id, started_at);
CREATE INDEX ix_games_series_id ON games (series_id);
CREATE INDEX ix_games_history ON games (circle_id, deleted_at, started_at, origin);
CREATE INDEX ix_games_history_by_game ON games (circle_id, game, deleted_at, started_at, origin);
CREATE INDEX ix_appearances_player ON appearances (circle_id, player_id, seated, game_id);
CREATE INDEX ix_circle_changes_circle_id_subject ON circle_changes (circle_id, subject);
CREATE INDEX ix_circle_changes_circle_id_clock ON circle_changes (circle_id, clock);
COMMIT;
