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
INSERT INTO "appearances" VALUES('5a1918d1f594a09b6be2','446f25df0c17756d','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('5a1918d1f594a09b6be2','9048255328354e72','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('06eecd7b5a09dd087c2b','446f25df0c17756d','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('06eecd7b5a09dd087c2b','9048255328354e72','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('67e8208eb34b94b6','036e9c8acba5f25f','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('67e8208eb34b94b6','94c5d0169c0002bc','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('0aabbfae1e12c906','84925ff725f074b6','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('0aabbfae1e12c906','ba9fdc0c3c319572','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('bfe36c35dd4767ec','84925ff725f074b6','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('bfe36c35dd4767ec','ba9fdc0c3c319572','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('56e4ce49005c56b8','327db532dd39ca76','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('56e4ce49005c56b8','ffa631dad3062b55','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('41a3b1f1e7f9d8d9','327db532dd39ca76','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('41a3b1f1e7f9d8d9','ffa631dad3062b55','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('5f2a2e623b1ad39174bc','c4798652c71ef148','e29c683d4438df75',1);
INSERT INTO "appearances" VALUES('5f2a2e623b1ad39174bc','e50abf8b6a20e54e','e29c683d4438df75',1);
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
INSERT INTO "changes" VALUES('5a1918d1f594a09b6be2',1,'ec25482193e18fbd','2027-01-02 16:12:47.443695','{"kind": "start", "sides": [{"id": "side0", "seats": [{"id": "seat0-0", "player": "446f25df0c17756d"}]}, {"id": "side1", "seats": [{"id": "seat1-0", "player": "9048255328354e72"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "seat0-0", "best_of": 3}','91d5593154408658',NULL);
INSERT INTO "changes" VALUES('5a1918d1f594a09b6be2',2,'test-0','2027-01-02 16:12:47.589217','{"kind": "round", "round": "c1b068bd3aca61e1", "number": 1, "sides": ["side0", "side1"], "entry": {"points": [5, 21]}}','84e16af202fae9f0',NULL);
INSERT INTO "changes" VALUES('06eecd7b5a09dd087c2b',1,'95fb4c9828c3ae61','2027-01-02 16:12:47.606731','{"kind": "start", "sides": [{"id": "side0", "seats": [{"id": "seat0-0", "player": "446f25df0c17756d"}]}, {"id": "side1", "seats": [{"id": "seat1-0", "player": "9048255328354e72"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "seat1-0", "best_of": 3}','90abd17556c2a3d5',NULL);
INSERT INTO "changes" VALUES('67e8208eb34b94b6',1,'7943a4457670b88b','2027-01-02 16:12:47.652468','{"kind": "start", "sides": [{"id": "bd2425bf918498df", "seats": [{"id": "15fe0cc23d0e5376", "player": "036e9c8acba5f25f"}]}, {"id": "f0360fb936695052", "seats": [{"id": "6b493ad23038aa74", "player": "94c5d0169c0002bc"}]}], "rules": {"title": "", "lowest_wins": false, "target": null, "deals": null}, "dealer": "15fe0cc23d0e5376"}','f16d6c4ab22e61ba',NULL);
INSERT INTO "changes" VALUES('67e8208eb34b94b6',2,'test-1','2027-01-02 16:12:47.667834','{"kind": "round", "round": "5930fd1057c1be06", "number": 1, "sides": ["bd2425bf918498df", "f0360fb936695052"], "entry": {"points": [3, 1]}}','9c474093239cafe0',NULL);
INSERT INTO "changes" VALUES('67e8208eb34b94b6',3,'361637569ddb4daf','2027-01-02 16:12:48.946800','{"kind": "round", "round": "b236338e778959c7", "number": 2, "sides": ["bd2425bf918498df", "f0360fb936695052"], "entry": {"points": [1, 0]}}','18f4d2a10422c7dc',NULL);
INSERT INTO "changes" VALUES('0aabbfae1e12c906',1,'75058cc676f7ab7f','2027-01-02 16:12:50.422702','{"kind": "start", "sides": [{"id": "7bd5bb836c8d2f48", "seats": [{"id": "27db5baded8bf4f5", "player": "84925ff725f074b6"}]}, {"id": "b2a34d8b94620348", "seats": [{"id": "c076cb5b38dd5327", "player": "ba9fdc0c3c319572"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "27db5baded8bf4f5"}','6ef2fcd20db67571',NULL);
INSERT INTO "changes" VALUES('0aabbfae1e12c906',2,'test-3','2027-01-02 16:12:50.463292','{"kind": "round", "round": "282116a3e42c08a8", "number": 1, "sides": ["7bd5bb836c8d2f48", "b2a34d8b94620348"], "entry": {"points": [21, 1]}}','05bd5c775f320f5a',NULL);
INSERT INTO "changes" VALUES('bfe36c35dd4767ec',1,'8198e3379c51b42e','2027-01-02 16:12:50.514057','{"kind": "start", "sides": [{"id": "7bd5bb836c8d2f48", "seats": [{"id": "27db5baded8bf4f5", "player": "84925ff725f074b6"}]}, {"id": "b2a34d8b94620348", "seats": [{"id": "c076cb5b38dd5327", "player": "ba9fdc0c3c319572"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "c076cb5b38dd5327"}','d5e416b3c0a16c30',NULL);
INSERT INTO "changes" VALUES('0aabbfae1e12c906',3,'fd5f47cc2a8de947','2027-01-02 16:12:50.595372','{"kind": "rules", "rules": {"target": 16, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}}','0f4745cbe35ce55d',NULL);
INSERT INTO "changes" VALUES('bfe36c35dd4767ec',2,'follows-a7f86f964bf4be21','2027-01-02 16:12:50.612004','{"kind": "rules", "rules": {"target": 16, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}}','d9b6fde6ec7547ae',NULL);
INSERT INTO "changes" VALUES('56e4ce49005c56b8',1,'68abb6306a160b62','2027-01-02 16:12:50.674018','{"kind": "start", "sides": [{"id": "a7f2e1216cf008bb", "seats": [{"id": "a588e90dfaee7934", "player": "327db532dd39ca76"}]}, {"id": "93c7f55f08b72e0b", "seats": [{"id": "7836c77fd6b2daa5", "player": "ffa631dad3062b55"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "a588e90dfaee7934"}','aac390ca7d57e751',NULL);
INSERT INTO "changes" VALUES('56e4ce49005c56b8',2,'test-4','2027-01-02 16:12:50.721142','{"kind": "round", "round": "975de917e91555de", "number": 1, "sides": ["93c7f55f08b72e0b", "a7f2e1216cf008bb"], "entry": {"points": [1, 21]}}','c77ceea9761cc2ef',NULL);
INSERT INTO "changes" VALUES('41a3b1f1e7f9d8d9',1,'962bf85552a8041a','2027-01-02 16:12:50.739748','{"kind": "start", "sides": [{"id": "a7f2e1216cf008bb", "seats": [{"id": "a588e90dfaee7934", "player": "327db532dd39ca76"}]}, {"id": "93c7f55f08b72e0b", "seats": [{"id": "7836c77fd6b2daa5", "player": "ffa631dad3062b55"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "7836c77fd6b2daa5"}','1b76d2587f4473ca',NULL);
INSERT INTO "changes" VALUES('56e4ce49005c56b8',3,'c7189eca4cc4eadd','2027-01-02 16:12:50.806449','{"kind": "rules", "rules": {"target": 16, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}}','1961c38128ef4d6c',NULL);
INSERT INTO "changes" VALUES('41a3b1f1e7f9d8d9',2,'follows-facd46d5e07e2489','2027-01-02 16:12:50.826943','{"kind": "rules", "rules": {"target": 16, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}}','17d709f82921ffe4',NULL);
INSERT INTO "changes" VALUES('41a3b1f1e7f9d8d9',3,'ca632db246b34caf','2027-01-02 16:12:50.866139','{"kind": "match", "best_of": 3}','0813b988f811c032',NULL);
INSERT INTO "changes" VALUES('5f2a2e623b1ad39174bc',1,'18930a2bb7ea1505','2027-01-02 16:12:50.950780','{"kind": "start", "sides": [{"id": "2a58c685dc47ba15", "seats": [{"id": "b86620ae39aee5f7", "player": "c4798652c71ef148"}]}, {"id": "0b694d65c4f1a7c7", "seats": [{"id": "393e38a00c7da8e6", "player": "e50abf8b6a20e54e"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "b86620ae39aee5f7"}','5da859292ab20f0f',NULL);
INSERT INTO "changes" VALUES('5f2a2e623b1ad39174bc',2,'699a457df6d700bc','2027-01-02 16:12:50.998953','{"kind": "round", "round": "7c88869880b66e59", "number": 1, "sides": ["0b694d65c4f1a7c7", "2a58c685dc47ba15"], "entry": {"points": [3, 12]}}','2c4ad685952cce10',NULL);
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
INSERT INTO "circle_changes" VALUES('e29c683d4438df75','58b8a340644f11da',1798906370530,'rematch','0aabbfae1e12c906','2027-01-02 16:12:50.530795','{"rematch": "bfe36c35dd4767ec"}');
INSERT INTO "circle_changes" VALUES('e29c683d4438df75','5c9cf77c515b7798',1798906370758,'rematch','56e4ce49005c56b8','2027-01-02 16:12:50.758657','{"rematch": "41a3b1f1e7f9d8d9"}');
CREATE TABLE circles (
	id VARCHAR NOT NULL, 
	home BOOLEAN NOT NULL, 
	stamp VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, name VARCHAR DEFAULT '' NOT NULL, 
	CONSTRAINT pk_circles PRIMARY KEY (id)
);
INSERT INTO "circles" VALUES('e29c683d4438df75',0,'2be28784c732dde2','2027-01-02 16:12:47.093310','');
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
INSERT INTO "games" VALUES('5a1918d1f594a09b6be2','e29c683d4438df75','table-88ad665daee2b9-88f0d942cb282b-0001','5a1918d1f594a09b6be2','06eecd7b5a09dd087c2b','scopa',2,'5a1918d1f594a09b6be2b8d2da5073016398','2027-01-02 16:12:47.443695','2027-01-02 16:12:47.589217',NULL,1,0,'{"rounds": 1, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": 3, "sides": [{"id": "side0", "name": "", "seats": 1, "players": ["446f25df0c17756d"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}, {"id": "side1", "name": "", "seats": 1, "players": ["9048255328354e72"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,'cf6f3488a2a1c3d9');
INSERT INTO "games" VALUES('06eecd7b5a09dd087c2b','e29c683d4438df75','table-88ad665daee2b9-88f0d942cb282b-0002','5a1918d1f594a09b6be2',NULL,'scopa',1,'06eecd7b5a09dd087c2bb8d2da5073016398','2027-01-02 16:12:47.606731','2027-01-02 16:12:47.606731',NULL,0,0,'{"rounds": 0, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": 3, "sides": [{"id": "side0", "name": "", "seats": 1, "players": ["446f25df0c17756d"], "total": 0, "place": 1, "won": false, "took_part": true, "tallies": {}}, {"id": "side1", "name": "", "seats": 1, "players": ["9048255328354e72"], "total": 0, "place": 1, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,'cf6f3488a2a1c3d9');
INSERT INTO "games" VALUES('67e8208eb34b94b6','e29c683d4438df75','67e8208eb34b94b6','67e8208eb34b94b6',NULL,'plain',3,'aee0d30ef9a65cbe','2027-01-02 16:12:47.652468','2027-01-02 16:12:48.946800',NULL,0,0,'{"rounds": 2, "rules": {"title": "", "lowest_wins": false, "target": null, "deals": null}, "best_of": null, "sides": [{"id": "bd2425bf918498df", "name": "", "seats": 1, "players": ["036e9c8acba5f25f"], "total": 4, "place": 1, "won": false, "took_part": true, "tallies": {}}, {"id": "f0360fb936695052", "name": "", "seats": 1, "players": ["94c5d0169c0002bc"], "total": 1, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": [], "title": "", "title_key": ""}',2,1,0,NULL);
INSERT INTO "games" VALUES('0aabbfae1e12c906','e29c683d4438df75','0aabbfae1e12c906','0aabbfae1e12c906','bfe36c35dd4767ec','scopa',3,'2e95fd896cdc2659','2027-01-02 16:12:50.422702','2027-01-02 16:12:50.595372',NULL,1,0,'{"rounds": 1, "rules": {"target": 16, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "7bd5bb836c8d2f48", "name": "", "seats": 1, "players": ["84925ff725f074b6"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "b2a34d8b94620348", "name": "", "seats": 1, "players": ["ba9fdc0c3c319572"], "total": 1, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,NULL);
INSERT INTO "games" VALUES('bfe36c35dd4767ec','e29c683d4438df75','bfe36c35dd4767ec','0aabbfae1e12c906',NULL,'scopa',2,'7d09143576977d17','2027-01-02 16:12:50.514057','2027-01-02 16:12:50.612004',NULL,0,0,'{"rounds": 0, "rules": {"target": 16, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "7bd5bb836c8d2f48", "name": "", "seats": 1, "players": ["84925ff725f074b6"], "total": 0, "place": 1, "won": false, "took_part": true, "tallies": {}}, {"id": "b2a34d8b94620348", "name": "", "seats": 1, "players": ["ba9fdc0c3c319572"], "total": 0, "place": 1, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,NULL);
INSERT INTO "games" VALUES('56e4ce49005c56b8','e29c683d4438df75','56e4ce49005c56b8','56e4ce49005c56b8','41a3b1f1e7f9d8d9','scopa',3,'49110027e4032913','2027-01-02 16:12:50.674018','2027-01-02 16:12:50.806449',NULL,1,0,'{"rounds": 1, "rules": {"target": 16, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "a7f2e1216cf008bb", "name": "", "seats": 1, "players": ["327db532dd39ca76"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "93c7f55f08b72e0b", "name": "", "seats": 1, "players": ["ffa631dad3062b55"], "total": 1, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,NULL);
INSERT INTO "games" VALUES('41a3b1f1e7f9d8d9','e29c683d4438df75','41a3b1f1e7f9d8d9','56e4ce49005c56b8',NULL,'scopa',3,'b2f43bf2f59c9af9','2027-01-02 16:12:50.739748','2027-01-02 16:12:50.866139',NULL,0,0,'{"rounds": 0, "rules": {"target": 16, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": 3, "sides": [{"id": "a7f2e1216cf008bb", "name": "", "seats": 1, "players": ["327db532dd39ca76"], "total": 0, "place": 1, "won": false, "took_part": true, "tallies": {}}, {"id": "93c7f55f08b72e0b", "name": "", "seats": 1, "players": ["ffa631dad3062b55"], "total": 0, "place": 1, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,NULL);
INSERT INTO "games" VALUES('5f2a2e623b1ad39174bc','e29c683d4438df75','paper-0123456789abcdef0123-0','5f2a2e623b1ad39174bc',NULL,'scopa',2,'0d93add57cf2cd24','2027-01-02 16:12:50.950780','2027-01-02 16:12:50.998953',NULL,1,0,'{"rounds": 1, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "2a58c685dc47ba15", "name": "", "seats": 1, "players": ["c4798652c71ef148"], "total": 12, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "0b694d65c4f1a7c7", "name": "", "seats": 1, "players": ["e50abf8b6a20e54e"], "total": 3, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,NULL);
CREATE TABLE links (
	"key" VARCHAR NOT NULL, 
	circle_id VARCHAR NOT NULL, 
	series_id VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	CONSTRAINT pk_links PRIMARY KEY ("key"), 
	CONSTRAINT uq_links_circle_id_series_id_role UNIQUE (circle_id, series_id, role), 
	CONSTRAINT fk_links_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
INSERT INTO "links" VALUES('bvyBOjPZq2b0Op86GtphhCd5ivw','e29c683d4438df75','','circle');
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
INSERT INTO "players" VALUES('e29c683d4438df75','e5e74e49bfbcd16c','Anna','anna',NULL,0,NULL);
INSERT INTO "players" VALUES('e29c683d4438df75','3b1cfaaa11267a29','Bruno','bruno',NULL,0,NULL);
INSERT INTO "players" VALUES('e29c683d4438df75','9048255328354e72','Carla','carla',NULL,0,NULL);
INSERT INTO "players" VALUES('e29c683d4438df75','446f25df0c17756d','Dario','dario',NULL,0,NULL);
INSERT INTO "players" VALUES('e29c683d4438df75','036e9c8acba5f25f','Zio','zio',NULL,0,NULL);
INSERT INTO "players" VALUES('e29c683d4438df75','94c5d0169c0002bc','Ugo','ugo',NULL,0,NULL);
INSERT INTO "players" VALUES('e29c683d4438df75','84925ff725f074b6','Pina','pina',NULL,0,NULL);
INSERT INTO "players" VALUES('e29c683d4438df75','ba9fdc0c3c319572','Ivo','ivo',NULL,0,NULL);
INSERT INTO "players" VALUES('e29c683d4438df75','327db532dd39ca76','Gina','gina',NULL,0,NULL);
INSERT INTO "players" VALUES('e29c683d4438df75','ffa631dad3062b55','Bo','bo',NULL,0,NULL);
INSERT INTO "players" VALUES('e29c683d4438df75','c4798652c71ef148','Ada','ada',NULL,0,NULL);
INSERT INTO "players" VALUES('e29c683d4438df75','e50abf8b6a20e54e','Marco','marco',NULL,0,NULL);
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
INSERT INTO "seatings" VALUES('cf6f3488a2a1c3d9','0a9bc6025442b107-1','5a1918d1f594a09b6be2',1,1);
INSERT INTO "seatings" VALUES('cf6f3488a2a1c3d9','0a9bc6025442b107-2','e8b7afeb0d64a2c37684',1,2);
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
INSERT INTO "tournament_changes" VALUES('cf6f3488a2a1c3d9',1,'dd9af5765425ce16','3cb34be2261786ba','2027-01-02 16:12:47.260060','{"kind": "open", "setup": {"name": "Coppa", "game": "scopa", "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "format": "swiss", "rounds": null, "table_size": 2, "best_of": 3, "best_of_from": null, "groups": null, "go_on": 2, "seeds": 0, "scoring": "places", "tie_breaks": ["head_to_head", "difference"], "minutes": null}, "entrants": [{"players": ["e5e74e49bfbcd16c"], "team": ""}, {"players": ["3b1cfaaa11267a29"], "team": ""}, {"players": ["9048255328354e72"], "team": ""}, {"players": ["446f25df0c17756d"], "team": ""}], "lot": 859222}');
INSERT INTO "tournament_changes" VALUES('cf6f3488a2a1c3d9',2,'0a9bc6025442b107','draw-0','2027-01-02 16:12:47.389944','{"kind": "draw", "id": "0a9bc6025442b107", "lot": 381943, "seatings": [{"id": "0a9bc6025442b107-1", "entrants": [3, 2], "group": 0, "absent": null}, {"id": "0a9bc6025442b107-2", "entrants": [0, 1], "group": 0, "absent": null}], "knockout": false, "basis": []}');
INSERT INTO "tournament_changes" VALUES('cf6f3488a2a1c3d9',3,'998311fcc99b3700','68349c6d84c9bb4c','2027-01-02 16:12:49.911647','{"kind": "result", "seating": "0a9bc6025442b107-2", "games": [{"places": [1, 2], "totals": [11, 2], "finished": true, "begun": true}]}');
INSERT INTO "tournament_changes" VALUES('cf6f3488a2a1c3d9',4,'f626d115b764db22','ca334c7d77db1901','2027-01-02 16:12:49.956012','{"kind": "result", "seating": "0a9bc6025442b107-2", "games": [{"places": [1, 2], "totals": [11, 3], "finished": true, "begun": true}]}');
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
INSERT INTO "tournaments" VALUES('cf6f3488a2a1c3d9','e29c683d4438df75','cf6f3488a2a1c3d9',4,'49260b202b68daf3','2027-01-02 16:12:47.260060','2027-01-02 16:12:50.311076',NULL,'[{"change_ids": ["dd9af5765425ce16", "0a9bc6025442b107", "a74e62d95d28171a"], "bodies": [{"kind": "open", "setup": {"name": "Coppa", "game": "scopa", "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "format": "swiss", "rounds": null, "table_size": 2, "best_of": 3, "best_of_from": null, "groups": null, "go_on": 2, "seeds": 0, "scoring": "places", "tie_breaks": ["head_to_head", "difference"], "minutes": null}, "entrants": [{"players": ["e5e74e49bfbcd16c"], "team": ""}, {"players": ["3b1cfaaa11267a29"], "team": ""}, {"players": ["9048255328354e72"], "team": ""}, {"players": ["446f25df0c17756d"], "team": ""}], "lot": 859222}, {"kind": "draw", "id": "0a9bc6025442b107", "lot": 381943, "seatings": [{"id": "0a9bc6025442b107-1", "entrants": [3, 2], "group": 0, "absent": null}, {"id": "0a9bc6025442b107-2", "entrants": [0, 1], "group": 0, "absent": null}], "knockout": false, "basis": []}, {"kind": "result", "seating": "0a9bc6025442b107-2", "games": [{"places": [2, 1], "totals": [4, 11], "finished": true, "begun": true}]}], "times": ["2027-01-02T16:12:47.260060+00:00", "2027-01-02T16:12:47.389944+00:00", "2027-01-02T16:12:48.973587+00:00"], "tokens": ["3cb34be2261786ba", "draw-0", "adb2d8f50fd7b3cc"]}, {"change_ids": ["dd9af5765425ce16", "0a9bc6025442b107", "d4a4ac3884571ab6"], "bodies": [{"kind": "open", "setup": {"name": "Coppa", "game": "scopa", "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "format": "swiss", "rounds": null, "table_size": 2, "best_of": 3, "best_of_from": null, "groups": null, "go_on": 2, "seeds": 0, "scoring": "places", "tie_breaks": ["head_to_head", "difference"], "minutes": null}, "entrants": [{"players": ["e5e74e49bfbcd16c"], "team": ""}, {"players": ["3b1cfaaa11267a29"], "team": ""}, {"players": ["9048255328354e72"], "team": ""}, {"players": ["446f25df0c17756d"], "team": ""}], "lot": 859222}, {"kind": "draw", "id": "0a9bc6025442b107", "lot": 381943, "seatings": [{"id": "0a9bc6025442b107-1", "entrants": [3, 2], "group": 0, "absent": null}, {"id": "0a9bc6025442b107-2", "entrants": [0, 1], "group": 0, "absent": null}], "knockout": false, "basis": []}, {"kind": "result", "seating": "0a9bc6025442b107-2", "games": [{"places": [1, 2], "totals": [11, 1], "finished": true, "begun": true}]}], "times": ["2027-01-02T16:12:47.260060+00:00", "2027-01-02T16:12:47.389944+00:00", "2027-01-02T16:12:48.808914+00:00"], "tokens": ["3cb34be2261786ba", "draw-0", "22d7f28114beb7f3"]}]',1,0,'Coppa',1,0);
CREATE TABLE versions (
	game_id VARCHAR NOT NULL, 
	tip VARCHAR NOT NULL, 
	changes JSON NOT NULL, 
	CONSTRAINT pk_versions PRIMARY KEY (game_id, tip), 
	CONSTRAINT fk_versions_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "versions" VALUES('67e8208eb34b94b6','711554839da291f5','{"change_ids": ["f16d6c4ab22e61ba", "9c474093239cafe0", "711554839da291f5"], "bodies": [{"kind": "start", "sides": [{"id": "bd2425bf918498df", "seats": [{"id": "15fe0cc23d0e5376", "player": "036e9c8acba5f25f"}]}, {"id": "f0360fb936695052", "seats": [{"id": "6b493ad23038aa74", "player": "94c5d0169c0002bc"}]}], "rules": {"title": "", "lowest_wins": false, "target": null, "deals": null}, "dealer": "15fe0cc23d0e5376"}, {"kind": "round", "round": "5930fd1057c1be06", "number": 1, "sides": ["bd2425bf918498df", "f0360fb936695052"], "entry": {"points": [3, 1]}}, {"kind": "round", "round": "21e4eaa58ae14fe5", "number": 2, "sides": ["bd2425bf918498df", "f0360fb936695052"], "entry": {"points": [2, 0]}}], "times": ["2027-01-02T16:12:47.652468+00:00", "2027-01-02T16:12:47.667834+00:00", "2027-01-02T16:12:50.023225+00:00"], "tokens": []}');
INSERT INTO "versions" VALUES('67e8208eb34b94b6','937e9d431da54ef2','{"change_ids": ["f16d6c4ab22e61ba", "9c474093239cafe0", "937e9d431da54ef2"], "bodies": [{"kind": "start", "sides": [{"id": "bd2425bf918498df", "seats": [{"id": "15fe0cc23d0e5376", "player": "036e9c8acba5f25f"}]}, {"id": "f0360fb936695052", "seats": [{"id": "6b493ad23038aa74", "player": "94c5d0169c0002bc"}]}], "rules": {"title": "", "lowest_wins": false, "target": null, "deals": null}, "dealer": "15fe0cc23d0e5376"}, {"kind": "round", "round": "5930fd1057c1be06", "number": 1, "sides": ["bd2425bf918498df", "f0360fb936695052"], "entry": {"points": [3, 1]}}, {"kind": "round", "round": "8fb9a8ebd0238391", "number": 2, "sides": ["bd2425bf918498df", "f0360fb936695052"], "entry": {"points": [0, 9]}}], "times": ["2027-01-02T16:12:47.652468+00:00", "2027-01-02T16:12:47.667834+00:00", "2027-01-02T16:12:49.018397+00:00"], "tokens": ["7943a4457670b88b", "test-1", "test-2"]}');
CREATE INDEX ix_games_circle_id_started_at ON games (circle_id, started_at);
CREATE INDEX ix_games_series_id ON games (series_id);
CREATE INDEX ix_games_history ON games (circle_id, deleted_at, started_at, origin);
CREATE INDEX ix_games_history_by_game ON games (circle_id, game, deleted_at, started_at, origin);
CREATE INDEX ix_appearances_player ON appearances (circle_id, player_id, seated, game_id);
CREATE INDEX ix_circle_changes_circle_id_subject ON circle_changes (circle_id, subject);
CREATE INDEX ix_circle_changes_circle_id_clock ON circle_changes (circle_id, clock);
COMMIT;
